# Frozen: never edit.
modules:
  content: {paths: [content.yaml]}
  maps: {generate: [quay]}
  critters:
  items:
  persistence:
  networking:
  accounts: {guests: true}
  players: {prototype: passenger, start_map: quay, start_items: {coin: 12}}
  replication:
  ferry: {fare: 5, ports: [north, south]}
  tally: {step: 2}
