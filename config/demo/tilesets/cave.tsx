<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="cave" tilewidth="32" tileheight="48" tilecount="96" columns="16">
 <image source="cave.png" width="512" height="288"/>
 <tile id="0" type="pool 0"/>
 <tile id="1" type="pool 1"/>
 <tile id="2" type="pool 2"/>
 <tile id="3" type="pool 3"/>
 <tile id="4" type="pool 4"/>
 <tile id="5" type="pool 5"/>
 <tile id="6" type="pool 6"/>
 <tile id="7" type="pool 7"/>
 <tile id="8" type="pool 8"/>
 <tile id="9" type="pool 9"/>
 <tile id="10" type="pool 10"/>
 <tile id="11" type="pool 11"/>
 <tile id="12" type="pool 12"/>
 <tile id="13" type="pool 13"/>
 <tile id="14" type="pool 14"/>
 <tile id="15" type="pool 15"/>
 <tile id="16" type="pool 16"/>
 <tile id="17" type="pool 17"/>
 <tile id="18" type="pool 18"/>
 <tile id="19" type="pool 19"/>
 <tile id="20" type="pool 20"/>
 <tile id="21" type="pool 21"/>
 <tile id="22" type="pool 22"/>
 <tile id="23" type="pool 23"/>
 <tile id="24" type="pool 24"/>
 <tile id="25" type="pool 25"/>
 <tile id="26" type="pool 26"/>
 <tile id="27" type="pool 27"/>
 <tile id="28" type="pool 28"/>
 <tile id="29" type="pool 29"/>
 <tile id="30" type="pool 30"/>
 <tile id="31" type="pool 31"/>
 <tile id="32" type="pool 32"/>
 <tile id="33" type="pool 33"/>
 <tile id="34" type="pool 34"/>
 <tile id="35" type="pool 35"/>
 <tile id="36" type="pool 36"/>
 <tile id="37" type="pool 37"/>
 <tile id="38" type="pool 38"/>
 <tile id="39" type="pool 39"/>
 <tile id="40" type="pool 40"/>
 <tile id="41" type="pool 41"/>
 <tile id="42" type="pool 42"/>
 <tile id="43" type="pool 43"/>
 <tile id="44" type="pool 44"/>
 <tile id="45" type="pool 45"/>
 <tile id="46" type="pool 46"/>
 <tile id="47" type="pool 47"/>
 <tile id="48" type="pool 48"/>
 <tile id="49" type="pool 49"/>
 <tile id="50" type="pool 50"/>
 <tile id="51" type="pool 51"/>
 <tile id="52" type="pool 52"/>
 <tile id="53" type="pool 53"/>
 <tile id="54" type="pool 54"/>
 <tile id="55" type="pool 55"/>
 <tile id="56" type="pool 56"/>
 <tile id="57" type="pool 57"/>
 <tile id="58" type="pool 58"/>
 <tile id="59" type="pool 59"/>
 <tile id="60" type="pool 60"/>
 <tile id="61" type="pool 61"/>
 <tile id="62" type="pool 62"/>
 <tile id="63" type="pool 63"/>
 <tile id="64" type="floor"/>
 <tile id="65" type="rock"/>
 <tile id="66" type="deep rock"/>
 <tile id="67" type="floor"/>
 <tile id="68" type="rock"/>
 <tile id="69" type="deep rock"/>
 <tile id="70" type="floor"/>
 <tile id="71" type="rock"/>
 <tile id="72" type="deep rock"/>
 <tile id="73" type="floor"/>
 <tile id="74" type="rock"/>
 <tile id="75" type="deep rock"/>
 <tile id="76" type="stalagmites"/>
 <tile id="77" type="glowcaps">
  <properties>
   <property name="light" type="int" value="2"/>
   <property name="light_color" type="color" value="#ff50b8a0"/>
  </properties>
 </tile>
 <tile id="78" type="pebbles"/>
 <tile id="79" type="bones"/>
 <tile id="80" type="stalagmites"/>
 <tile id="81" type="glowcaps">
  <properties>
   <property name="light" type="int" value="2"/>
   <property name="light_color" type="color" value="#ff50b8a0"/>
  </properties>
 </tile>
 <tile id="82" type="pebbles"/>
 <tile id="83" type="bones"/>
 <tile id="84" type="blue crystals">
  <properties>
   <property name="light" type="int" value="3"/>
   <property name="light_color" type="color" value="#ff78a8e8"/>
  </properties>
 </tile>
 <tile id="85" type="violet crystals">
  <properties>
   <property name="light" type="int" value="3"/>
   <property name="light_color" type="color" value="#ffa888e0"/>
  </properties>
 </tile>
 <tile id="86" type="daylight">
  <properties>
   <property name="light" type="int" value="5"/>
   <property name="light_color" type="color" value="#ffe8e4d0"/>
  </properties>
 </tile>
</tileset>
