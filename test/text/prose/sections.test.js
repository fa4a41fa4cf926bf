import { reads } from './table.js';

reads(
  'a list of sections',
  `
  Write a.md with sections Goal, Risks and Cost. ==> a.md [Goal|Risks|Cost]
  Write a.md with Goal and Risks sections. ==> a.md [Goal|Risks]
  Write a.md. It must have three sections: Goal, Risks, Cost, Owners. ==> a.md #3 [Goal|Risks|Cost|Owners]
  Write a.md. Include a "Known limits" section. ==> a.md [Known limits]
  Write a.md with two sections: Goal, Risks and Remedies. ==> a.md #2 [Goal|Risks and Remedies]
  Write a.md.⏎⏎Required sections:⏎1. **Goal** — why⏎2. Risks: what may break⏎3. ´## Cost´ ==> a.md [Goal|Risks|Cost]
  Write a.md.⏎⏎## Sections⏎⏎- Goal (100 words)⏎- Appendix (optional) ==> a.md [Goal]
  Write a four-section memo to a.md. ==> a.md #4
  Your reply must use these headings: Verdict, Evidence. ==> reply [Verdict|Evidence]
  写到 a.md，包含以下章节：背景、方案、风险。 ==> a.md [背景|方案|风险]
  寫到 a.md，分為三個章節：⏎1. 背景⏎2. 風險 ==> a.md #3 [背景|風險]
  写到 a.md，包含背景、方案两个章节。 ==> a.md #2 [背景|方案]
  a.md に保存してください。次の3つのセクションを含めること：目的、リスク、費用 ==> a.md #3 [目的|リスク|費用]
  `,
);

reads(
  'sections that bind nothing',
  `
  Read the sections Goal and Risks of old.md, then write a.md. ==> a.md
  old.md has five sections. Write a.md. ==> a.md
  Write a.md and b.md with these sections: Goal, Risks. ==> a.md; b.md
  Write a.md with at least three sections. ==> a.md
  Write a.md with sections such as Goal and Risks. ==> a.md
  Write a.md. Do not include a Summary section. ==> a.md
  Write a.md. See section 3 of the spec. ==> a.md
  Write a.md with these sections:⏎- one that explains why the cache was slow last week⏎- Risks ==> a.md
  `,
);

reads(
  'a count of sections',
  `
  Write a five-section report to a.md. Include a Risks section. ==> a.md [Risks]
  Write a three-section report to a.md.⏎⏎Sections:⏎- Goal⏎- Risks ==> a.md #3 [Goal|Risks]
  `,
);
