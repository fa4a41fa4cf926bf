import { reads } from './table.js';

reads(
  'a length in English',
  `
  Write 500 to 700 words to a.md. ==> a.md 500..700 words
  Write a 1,000-word essay to a.md. ==> a.md 800..1200 words
  Write a.md in about five hundred words. ==> a.md 400..600 words
  Write a.md (max 300 words). ==> a.md ..300 words
  Write a.md, between two and three thousand words. ==> a.md 2000..3000 words
  Write at least 1.5k words to a.md. ==> a.md 1500.. words
  Write a.md. It must not exceed 40 lines. ==> a.md ..40 lines
  Write a.md. Do not write more than 250 words. ==> a.md ..250 words
  Write a.md. Aim for ~2000 words. ==> a.md 1600..2400 words
  Write a.md.⏎⏎Length: 300 words or fewer ==> a.md ..300 words
  Output: a.md⏎Word count: 800-900 ==> a.md 800..900 words
  Write a.md, at least 900 words and at most 400 words. ==> a.md 900.. words ..400 words
  Write 900-400 words to a.md. ==> a.md 900..400 words
  Write a 500-word story. Save it to a.md. ==> a.md 400..600 words
  Write a.md (100+ words) and b.md (under 50 words). ==> a.md 100.. words; b.md ..50 words
  Write the plan to a.md and the memo to b.md. Keep the memo under 90 words. ==> a.md; b.md ..90 words
  ## Outputs⏎- a.md: 200-300 words⏎- b.md⏎  - at most 50 words ==> a.md 200..300 words; b.md ..50 words
  Write a.md. Keep your reply under 100 words. ==> a.md; reply ..100 words
  Answer in at most 280 characters. ==> reply ..280 chars
  Trim a.md to under 400 words. ==> update a.md ..400 words
  `,
);

reads(
  'a number that binds nothing',
  `
  Write a.md and b.md. Keep it under 200 words. ==> a.md; b.md
  Write a.md. Keep each section under 100 words. ==> a.md
  Write a.md, 50 words per entry. ==> a.md
  Write a.md with a 50-word abstract. ==> a.md
  Write a.md. The title must be under 60 characters. ==> a.md
  Write a.md. Open with an abstract. Keep it under 80 words. ==> a.md
  Write a summary of the 5,000-word guide to a.md. ==> a.md
  Read big.md (9,000 words) and write a.md. ==> a.md
  Add 200 words to a.md. ==> update a.md
  Create a.py. Keep functions under 30 lines. ==> a.py
  Create a.py. Passwords must be at least 12 characters. ==> a.py
  Passwords must be at least 12 characters.
  Write a story with three characters to a.md. ==> a.md
  Write a.md. The last one was 3,000 words. ==> a.md
  `,
);

reads(
  'a length in Chinese or Japanese',
  `
  寫一篇八百字的文章到 a.md。 ==> a.md 640..960 chars
  写到 a.md，不超过两千字。 ==> a.md ..2000 chars
  写到 a.md，字数在1000到1500字之间。 ==> a.md 1000..1500 chars
  寫到 a.md。全文至少一千五百字。 ==> a.md 1500.. chars
  写到 a.md（３００字以内）。 ==> a.md ..300 chars
  输出：a.md⏎字数：3000左右 ==> a.md 2400..3600 chars
  写到 a.md，每节约200字。 ==> a.md
  写到 a.md，标题不超过20字。 ==> a.md
  原文有5000字，把摘要写到 a.md。 ==> a.md
  回复请控制在100字以内。 ==> reply ..100 chars
  a.md に400字程度で書いてください。 ==> a.md 320..480 chars
  a.md に保存してください。文字数は２，０００字以上。 ==> a.md 2000.. chars
  a.md に保存してください。各章は300字以内。 ==> a.md
  200文字以内で回答してください。 ==> reply ..200 chars
  `,
);

reads(
  'lengths and sections in everyday words',
  `
  Write a.md. Two hundred words max. ==> a.md ..200 words
  Write a.md; no more than 1,500 words, please. ==> a.md ..1500 words
  Write a.md. The report should be roughly 600 words long. ==> a.md 480..720 words
  Write a blog post of 700–900 words and save it as a.md. ==> a.md 700..900 words
  Save the essay to a.md.⏎⏎## Constraints⏎- Plain English⏎- 300 words minimum ==> a.md 300.. words
  Write a.md. Keep it short (under 150 words). ==> a.md ..150 words
  Write a.md, then reply with a summary of under 50 words. ==> a.md; reply ..50 words
  Write a.md. Quote no more than 25 words from any source. ==> a.md
  Write a.md. Wrap lines at 80 characters. ==> a.md
  Write a.md. Spend about 200 words on the risks. ==> a.md
  Write a.md. Write about 200 words on risks and about 300 words on costs. ==> a.md
  Write a.md. Ignore files over 500 lines. ==> a.md
  Write a.md listing every function longer than 50 lines. ==> a.md
  Write a.md, structured as follows:⏎1. Background⏎2. Findings ==> a.md
  Write a.md. Use the headings "Before", "After" and "Next". ==> a.md [Before|After|Next]
  Write a.md. The report needs the following sections:⏎⏎- Summary⏎- Open questions ==> a.md [Summary|Open questions]
  請撰寫 1500～2000 字的專欄，存到 a.md。 ==> a.md 1500..2000 chars
  写到 a.md，篇幅控制在五百字以内。 ==> a.md ..500 chars
  写到 a.md。摘要部分不少于100字。 ==> a.md
  写到 a.md，字数不限。 ==> a.md
  3000字以上5000字以内の記事を a.md に書いてください。 ==> a.md 3000.. chars ..5000 chars
  a.md に保存してください。見出しは「背景」「結論」とすること。 ==> a.md [背景|結論]
  a.md に保存してください。タイトルは30文字以内。 ==> a.md
  `,
);

reads(
  'lengths and sections in longer instructions',
  `
  Draft a 2-page memo to a.md. ==> a.md
  Write a.md in no more than twelve hundred words. ==> a.md ..1200 words
  Write a.md. Target length: 1200–1500 words. ==> a.md 1200..1500 words
  Write a.md. Limit yourself to 400 words. ==> a.md ..400 words
  Write a.md. Make it at least 50 lines long. ==> a.md 50.. lines
  Write a.md. Your chat response should be under 40 words. ==> a.md; reply ..40 words
  Write a.md. Commit messages must stay under 72 characters. ==> a.md
  Write a.md. a.md must be 100-200 words; notes.txt is about 4000 words. ==> a.md 100..200 words
  Write a.md, organised into five sections:⏎1. Aim⏎2. Method⏎3. Data⏎4. Results ==> a.md #5 [Aim|Method|Data|Results]
  Write a.md. Sections: Summary / Details / Next steps ==> a.md [Summary|Details|Next steps]
  Write a.md. End with a Sources section. ==> a.md [Sources]
  Write a.md. Focus on these sections of the spec:⏎- Locking⏎- Recovery ==> a.md
  把评测写到 a.md，总字数不少于 3,000 字，不超过 5,000 字。 ==> a.md 3000.. chars ..5000 chars
  寫到 a.md。報告須包含以下小節：⏎- 摘要⏎- 建議 ==> a.md [摘要|建議]
  a.md に保存してください。分量は800〜1000文字。 ==> a.md 800..1000 chars
  a.md に保存してください。以下の見出しで構成してください。⏎1. 背景⏎2. 課題 ==> a.md [背景|課題]
  `,
);

reads(
  'lengths and sections said in passing',
  `
  Write docs/a.md, 300 to 500 words. ==> docs/a.md 300..500 words
  Write docs/a.md (max. 300 words) and docs/b.md (at least 1,000 words). ==> docs/a.md ..300 words; docs/b.md 1000.. words
  Write docs/a.md.⏎⏎Length: 400–600 words ==> docs/a.md 400..600 words
  Write docs/a.md. Aim for roughly five hundred words. ==> docs/a.md 400..600 words
  Write docs/a.md. It should not run past 250 words. ==> docs/a.md ..250 words
  Write docs/a.md. 250 words, tops. ==> docs/a.md ..250 words
  Write docs/a.md. Message me a 50-word summary. ==> docs/a.md
  Condense the 3,000-word spec into docs/a.md. ==> docs/a.md
  Write docs/a.md. Wrap lines at 80 characters. ==> docs/a.md
  Write docs/a.md. Quote at most 20 words from any source. ==> docs/a.md
  Write docs/a.md.⏎⏎Required sections:⏎- Goal⏎- Risks ==> docs/a.md [Goal|Risks]
  Write docs/a.md. Read the sections Setup and Usage of README.md first. ==> docs/a.md
  Write docs/a.md. Leave out the Appendix section. ==> docs/a.md
  Write docs/a.md in no more than 300 words. ==> docs/a.md ..300 words
  Write docs/a.md; 300 words minimum. ==> docs/a.md 300.. words
  Write a one-page, 400-word memo to docs/a.md. ==> docs/a.md 320..480 words
  Write docs/a.md. Word count: 1,500-2,000. ==> docs/a.md 1500..2000 words
  Write docs/a.md. The report must be at least 2k words. ==> docs/a.md 2000.. words
  Write docs/a.md (~800 words). ==> docs/a.md 640..960 words
  Write docs/a.md. Don't go beyond 300 words. ==> docs/a.md ..300 words
  Write docs/a.md. Anything over 300 words is too long. ==> docs/a.md
  Write docs/a.md. Readers stop after 200 words. ==> docs/a.md
  Write docs/a.md. Omit the intro and keep it under 200 words. ==> docs/a.md ..200 words
  Write docs/a.md. Include a Risks section. ==> docs/a.md [Risks]
  Write docs/a.md, structured as follows:⏎⏎1. Goal⏎2. Risks ==> docs/a.md
  `,
);
