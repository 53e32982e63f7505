<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.attention_lab.AttentionLab</id>
  <name>Attention Lab</name>
  <summary>See and touch transformer attention</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT AND OFL-1.1</project_license>
  <description>
    <p>
      Type a sentence and watch it become tokens, embeddings, scores, shares and output vectors. Click a mask cell,
      rescale the scores or drag a weight, and every view follows. The same views run three numbers on paper and a real
      GPT-2. Lessons check answers, and worksheets come with their keys.
    </p>
  </description>
  <launchable type="desktop-id">attention-lab.desktop</launchable>
  <provides>
    <binary>attention-lab</binary>
    <mediatype>application/x-attention-lab-scene</mediatype>
    <mediatype>application/x-attention-lab-lesson</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
