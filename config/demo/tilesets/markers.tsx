<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="markers" tilewidth="32" tileheight="32" tilecount="3" columns="3">
 <image source="markers.png" width="96" height="32"/>
 <tile id="0" type="no walking"/>
 <tile id="1" type="no shots"/>
 <tile id="2" type="no sight"/>
</tileset>
