<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="walls" tilewidth="32" tileheight="64" tilecount="64" columns="16">
 <image source="walls.png" width="512" height="256"/>
 <tile id="0" type="timber 0"/>
 <tile id="1" type="timber 1"/>
 <tile id="2" type="timber 2"/>
 <tile id="3" type="timber 3"/>
 <tile id="4" type="timber 4"/>
 <tile id="5" type="timber 5"/>
 <tile id="6" type="timber 6"/>
 <tile id="7" type="timber 7"/>
 <tile id="8" type="timber 8"/>
 <tile id="9" type="timber 9"/>
 <tile id="10" type="timber 10"/>
 <tile id="11" type="timber 11"/>
 <tile id="12" type="timber 12"/>
 <tile id="13" type="timber 13"/>
 <tile id="14" type="timber 14"/>
 <tile id="15" type="timber 15"/>
 <tile id="16" type="stone 0"/>
 <tile id="17" type="stone 1"/>
 <tile id="18" type="stone 2"/>
 <tile id="19" type="stone 3"/>
 <tile id="20" type="stone 4"/>
 <tile id="21" type="stone 5"/>
 <tile id="22" type="stone 6"/>
 <tile id="23" type="stone 7"/>
 <tile id="24" type="stone 8"/>
 <tile id="25" type="stone 9"/>
 <tile id="26" type="stone 10"/>
 <tile id="27" type="stone 11"/>
 <tile id="28" type="stone 12"/>
 <tile id="29" type="stone 13"/>
 <tile id="30" type="stone 14"/>
 <tile id="31" type="stone 15"/>
 <tile id="32" type="fence 0"/>
 <tile id="33" type="fence 1"/>
 <tile id="34" type="fence 2"/>
 <tile id="35" type="fence 3"/>
 <tile id="36" type="fence 4"/>
 <tile id="37" type="fence 5"/>
 <tile id="38" type="fence 6"/>
 <tile id="39" type="fence 7"/>
 <tile id="40" type="fence 8"/>
 <tile id="41" type="fence 9"/>
 <tile id="42" type="fence 10"/>
 <tile id="43" type="fence 11"/>
 <tile id="44" type="fence 12"/>
 <tile id="45" type="fence 13"/>
 <tile id="46" type="fence 14"/>
 <tile id="47" type="fence 15"/>
 <tile id="48" type="timber window">
  <properties>
   <property name="light" type="int" value="2"/>
   <property name="light_color" type="color" value="#ffffd9a0"/>
  </properties>
 </tile>
 <tile id="49" type="stone window">
  <properties>
   <property name="light" type="int" value="2"/>
   <property name="light_color" type="color" value="#ffffd9a0"/>
  </properties>
 </tile>
</tileset>
