<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="furniture" tilewidth="32" tileheight="64" tilecount="32" columns="8">
 <image source="furniture.png" width="256" height="256"/>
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
  <animation>
   <frame tileid="7" duration="140"/>
   <frame tileid="21" duration="140"/>
   <frame tileid="23" duration="140"/>
  </animation>
 </tile>
 <tile id="8" type="campfire">
  <properties>
   <property name="light" type="int" value="6"/>
   <property name="light_color" type="color" value="#ffffb870"/>
   <property name="light_flicker" type="float" value="0.2"/>
  </properties>
  <animation>
   <frame tileid="8" duration="130"/>
   <frame tileid="22" duration="130"/>
   <frame tileid="24" duration="130"/>
  </animation>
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
 <tile id="15" type="bench"/>
 <tile id="16" type="planter"/>
 <tile id="17" type="banner">
  <animation>
   <frame tileid="17" duration="380"/>
   <frame tileid="25" duration="380"/>
   <frame tileid="26" duration="380"/>
   <frame tileid="27" duration="380"/>
  </animation>
 </tile>
 <tile id="18" type="sacks"/>
 <tile id="19" type="rack"/>
 <tile id="20" type="tent"/>
 <tile id="21" type="hearth">
  <properties>
   <property name="light" type="int" value="5"/>
   <property name="light_color" type="color" value="#ffffb870"/>
   <property name="light_flicker" type="float" value="0.15"/>
  </properties>
  <animation>
   <frame tileid="21" duration="140"/>
   <frame tileid="23" duration="140"/>
   <frame tileid="7" duration="140"/>
  </animation>
 </tile>
 <tile id="22" type="campfire">
  <properties>
   <property name="light" type="int" value="6"/>
   <property name="light_color" type="color" value="#ffffb870"/>
   <property name="light_flicker" type="float" value="0.2"/>
  </properties>
  <animation>
   <frame tileid="22" duration="130"/>
   <frame tileid="24" duration="130"/>
   <frame tileid="8" duration="130"/>
  </animation>
 </tile>
 <tile id="23" type="hearth">
  <properties>
   <property name="light" type="int" value="5"/>
   <property name="light_color" type="color" value="#ffffb870"/>
   <property name="light_flicker" type="float" value="0.15"/>
  </properties>
  <animation>
   <frame tileid="23" duration="140"/>
   <frame tileid="7" duration="140"/>
   <frame tileid="21" duration="140"/>
  </animation>
 </tile>
 <tile id="24" type="campfire">
  <properties>
   <property name="light" type="int" value="6"/>
   <property name="light_color" type="color" value="#ffffb870"/>
   <property name="light_flicker" type="float" value="0.2"/>
  </properties>
  <animation>
   <frame tileid="24" duration="130"/>
   <frame tileid="8" duration="130"/>
   <frame tileid="22" duration="130"/>
  </animation>
 </tile>
 <tile id="25" type="banner">
  <animation>
   <frame tileid="25" duration="380"/>
   <frame tileid="26" duration="380"/>
   <frame tileid="27" duration="380"/>
   <frame tileid="17" duration="380"/>
  </animation>
 </tile>
 <tile id="26" type="banner">
  <animation>
   <frame tileid="26" duration="380"/>
   <frame tileid="27" duration="380"/>
   <frame tileid="17" duration="380"/>
   <frame tileid="25" duration="380"/>
  </animation>
 </tile>
 <tile id="27" type="banner">
  <animation>
   <frame tileid="27" duration="380"/>
   <frame tileid="17" duration="380"/>
   <frame tileid="25" duration="380"/>
   <frame tileid="26" duration="380"/>
  </animation>
 </tile>
</tileset>
