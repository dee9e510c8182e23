# The least that the modules of modules.yaml will load with.
player:
  type: critter
