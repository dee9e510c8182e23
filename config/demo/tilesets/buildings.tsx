<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="buildings" tilewidth="160" tileheight="128" tilecount="4" columns="4">
 <image source="buildings.png" width="640" height="128"/>
 <tile id="0" type="thatched cottage"/>
 <tile id="1" type="tiled cottage"/>
 <tile id="2" type="stone cottage"/>
 <tile id="3" type="cave mouth"/>
</tileset>
