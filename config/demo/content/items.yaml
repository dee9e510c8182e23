coin:
  type: item
  items.stackable: true

lantern:
  type: item
