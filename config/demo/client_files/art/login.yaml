login:
  title: Alderford
  tagline: Wolves have come to the north road.
  picture: sprites/login.png
