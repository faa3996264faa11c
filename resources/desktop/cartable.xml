<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-cartable">
    <comment>Cartable character or campaign</comment>
    <comment xml:lang="fr">Personnage ou campagne Cartable</comment>
    <sub-class-of type="application/json"/>
    <icon name="cartable"/>
    <glob pattern="*.cartable"/>
  </mime-type>
</mime-info>
