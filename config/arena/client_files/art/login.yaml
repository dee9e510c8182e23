# Takes the place of the demo's file of this name.
login:
  title: The Arena
  tagline: Red against blue.
  picture: sprites/login.png
