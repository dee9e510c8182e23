<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="furniture" tilewidth="32" tileheight="64" tilecount="16" columns="8">
 <image source="furniture.png" width="256" height="128"/>
 <tile id="0" type="barrel"/>
 <tile id="1" type="crate"/>
 <tile id="2" type="table">
  <properties>
   <property name="light" type="int" value="3"/>
   <property name="light_color" type="color" value="#ffffd9a0"/>
   <property name="light_flicker" type="float" value="0.1"/>
  </properties>
 </tile>
 <tile id="3" type="stool"/>
 <tile id="4" type="counter"/>
 <tile id="5" type="bed"/>
 <tile id="6" type="shelves"/>
 <tile id="7" type="hearth">
  <properties>
   <property name="light" type="int" value="5"/>
   <property name="light_color" type="color" value="#ffffb870"/>
   <property name="light_flicker" type="float" value="0.15"/>
  </properties>
 </tile>
 <tile id="8" type="campfire">
  <properties>
   <property name="light" type="int" value="6"/>
   <property name="light_color" type="color" value="#ffffb870"/>
   <property name="light_flicker" type="float" value="0.2"/>
  </properties>
 </tile>
 <tile id="9" type="well"/>
 <tile id="10" type="lamp">
  <properties>
   <property name="light" type="int" value="5"/>
   <property name="light_color" type="color" value="#ffffd9a0"/>
  </properties>
 </tile>
 <tile id="11" type="signpost"/>
 <tile id="12" type="haystack"/>
 <tile id="13" type="stall"/>
 <tile id="14" type="woodpile"/>
</tileset>
