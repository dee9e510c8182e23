<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="nature" tilewidth="64" tileheight="96" tilecount="24" columns="8">
 <tileoffset x="-16" y="0"/>
 <image source="nature.png" width="512" height="288"/>
 <tile id="0" type="oak"/>
 <tile id="1" type="pine"/>
 <tile id="2" type="cliff"/>
 <tile id="3" type="oak"/>
 <tile id="4" type="pine"/>
 <tile id="5" type="cliff"/>
 <tile id="6" type="oak"/>
 <tile id="7" type="pine"/>
 <tile id="8" type="cliff"/>
 <tile id="9" type="maple"/>
 <tile id="10" type="birch"/>
 <tile id="11" type="bush"/>
 <tile id="12" type="rock"/>
 <tile id="13" type="maple"/>
 <tile id="14" type="birch"/>
 <tile id="15" type="bush"/>
 <tile id="16" type="rock"/>
 <tile id="17" type="apple tree"/>
 <tile id="18" type="dead tree"/>
 <tile id="19" type="stump"/>
 <tile id="20" type="standing stone"/>
</tileset>
