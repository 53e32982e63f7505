<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-attention-lab-scene">
    <comment>Attention Lab scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="attention-lab"/>
    <glob pattern="*.attn"/>
  </mime-type>
  <mime-type type="application/x-attention-lab-lesson">
    <comment>Attention Lab lesson</comment>
    <sub-class-of type="application/json"/>
    <icon name="attention-lab"/>
    <glob pattern="*.lesson"/>
  </mime-type>
</mime-info>
