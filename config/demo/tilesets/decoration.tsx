<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="decoration" tilewidth="32" tileheight="32" tilecount="32" columns="8">
 <image source="decoration.png" width="256" height="128"/>
 <tile id="0" type="flowers"/>
 <tile id="1" type="flowers"/>
 <tile id="2" type="flowers"/>
 <tile id="3" type="flowers"/>
 <tile id="4" type="tufts"/>
 <tile id="5" type="tufts"/>
 <tile id="6" type="pebbles"/>
 <tile id="7" type="pebbles"/>
 <tile id="8" type="fallen leaves"/>
 <tile id="9" type="fallen leaves"/>
 <tile id="10" type="toadstools"/>
 <tile id="11" type="toadstools"/>
 <tile id="12" type="bones"/>
 <tile id="13" type="bones"/>
 <tile id="14" type="lilies"/>
 <tile id="15" type="lilies"/>
 <tile id="16" type="reeds"/>
 <tile id="17" type="reeds"/>
 <tile id="18" type="wheat"/>
 <tile id="19" type="wheat"/>
 <tile id="20" type="cabbages"/>
 <tile id="21" type="pumpkins"/>
 <tile id="22" type="bridge top"/>
 <tile id="23" type="bridge"/>
 <tile id="24" type="bridge bottom"/>
 <tile id="25" type="rug"/>
 <tile id="26" type="flower bed"/>
 <tile id="27" type="flower bed"/>
 <tile id="28" type="flower bed"/>
 <tile id="29" type="flower bed"/>
 <tile id="30" type="clover"/>
 <tile id="31" type="clover"/>
</tileset>
