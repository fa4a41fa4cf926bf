import { reads } from './table.js';

reads(
  'an order in Chinese',
  `
  請將報告寫入 reports/週報.md。 ==> reports/週報.md
  把结论保存到out/结论.md里。 ==> out/结论.md
  把結果存成 out/a.json ==> out/a.json
  请创建docs/a.md和docs/b.md。 ==> docs/a.md; docs/b.md
  在 docs/a.md 中写下你的分析。 ==> docs/a.md
  阅读 docs/a.md，然后把摘要输出到 out/b.md。 ==> out/b.md
  根据 data.csv 生成 report.md。 ==> report.md
  完成后，将总结写到总结.md。 ==> 总结.md
  完成時請把心得記錄在 notes.md。 ==> notes.md
  將 a.md 翻譯成 b.md。 ==> b.md
  撰寫一份報告，存放於 docs/r.md。 ==> docs/r.md
  新建一个名为 todo.md 的文件。 ==> todo.md
  請寫到ｄｏｃｓ／ａ．ｍｄ。 ==> docs/a.md
  请写到「会议 记录.md」。 ==> 会议 记录.md
  不要改代码，把意见写到 review.md。 ==> review.md
  更新 README.md。 ==> update README.md
  修改 src/a.py 中的排序函数。 ==> update src/a.py
  在 src/a.py 中添加重试逻辑。 ==> update src/a.py
  刪除 old.md。 ==> remove old.md
  删除 a.py 中的注释。 ==> update a.py
  把 a.md 重命名为 b.md。 ==> label b.md; remove a.md
  輸出檔案：out/a.md ==> out/a.md
  ## 交付物⏎⏎1、docs/a.md⏎2、docs/b.md（可选） ==> docs/a.md
  请创建以下文件：⏎- a.md⏎- b.md ==> a.md; b.md
  `,
);

reads(
  'a mention in Chinese',
  `
  請勿建立 a.md。
  不要把结果写到 a.md。
  如果失败，把原因写到 fail.md。
  有需要的話可以寫到 notes.md。
  出错时写入 error.md。
  例如写到 a.md。
  写到 a.md 或 b.md。
  脚本会把结果写入 out.csv。
  写一个脚本，把结果保存到 out.csv。
  我已经把报告写到 a.md 了。
  让审查员把意见写到 review.md。
  參考 docs/a.md 的格式。
  写一份关于 docs/a.md 的总结。
  实现写入 out.json 的功能。
  参考资料：⏎- docs/a.md
  `,
);

reads(
  'everyday Chinese',
  `
  麻煩把會議重點整理到 notes/meeting.md。 ==> notes/meeting.md
  调研结果请写进 research/db.md ==> research/db.md
  最终产出为 docs/方案.md。 ==> docs/方案.md
  报告路径：reports/a.md ==> reports/a.md
  请输出一份分析报告到 out/a.md。 ==> out/a.md
  你的任务是编写 docs/guide.md。 ==> docs/guide.md
  審查完畢後，將意見回覆至 outbox/r.md。 ==> outbox/r.md
  以 Markdown 格式保存为 a.md。 ==> a.md
  请产出 a.md、b.md 两个文件。 ==> a.md; b.md
  完成後務必更新 CHANGELOG.md。 ==> update CHANGELOG.md
  创建用户模型 src/models/user.py ==> src/models/user.py
  在 ´src/api.py´ 实现登录接口 ==> update src/api.py
  在 tests/test_a.py 编写失败重试的单元测试 ==> tests/test_a.py
  在 src/a.ts 中创建订单服务 ==> src/a.ts
  为登录功能编写测试，放在 tests/login.py。 ==> update tests/login.py
  把上次会议的结论写到 a.md。 ==> a.md
  把可能的原因写到 a.md。 ==> a.md
  分析用户反馈并将结论写入 a.md。 ==> a.md
  检查系统状态，把结果写到 a.md。 ==> a.md
  无论成功与否，都要把结果写到 a.md。 ==> a.md
  报告（docs/a.md）由小王负责撰写。
  a.md 是上一轮生成的。
  结果保存在 a.md 中，请先阅读。
  不需要更新 README.md。
  确认程序能生成 out.json。
  点击导出按钮后生成 report.csv。
  如时间允许，补充 docs/faq.md。
  总结 docs/a.md 的要点。
  为 src/a.py 写测试。
  是否需要创建 a.md？
  `,
);

reads(
  'Chinese in longer instructions',
  `
  请先通读 src/ 下的代码，再把架构说明写到 docs/arch.md。 ==> docs/arch.md
  請針對 PR #12 進行審查，並將結果輸出至 ´reviews/12.md´。 ==> reviews/12.md
  比较三种方案的优缺点，结论写在 docs/decision.md 里。 ==> docs/decision.md
  请在 docs/faq.md 里补充三个常见问题。 ==> update docs/faq.md
  产出一份测试计划（qa/plan.md）。 ==> qa/plan.md
  任務完成後，請撰寫交接文件 handoff.md。 ==> handoff.md
  把不能复现的问题记录到 issues.md。 ==> issues.md
  将用户访谈整理成 research/访谈纪要.md。 ==> research/访谈纪要.md
  - 輸入：data/raw.csv⏎- 輸出：data/clean.csv ==> data/clean.csv
  报告需保存至 out/r.md。 ==> out/r.md
  请写一份 README.md，介绍安装方法。 ==> README.md
  严禁修改 config.yaml。
  若有疑問，寫到 questions.md。
  上一位同事把笔记放在 notes.md。
  请检查 a.md 是否已经生成。
  该命令将生成 dist/app.js。
  日志默认输出到 app.log。
  你也可以新建 scratch.md。
  `,
);

reads(
  'Chinese as a dispatcher gives it',
  `
  请将审计结论连同证据写入 ´audit/a.md´，完成后通知我。 ==> audit/a.md
  請於 handoff.md 撰寫交接報告。 ==> handoff.md
  整理成表格后保存为 table.md。 ==> table.md
  交付文件：´docs/a.md´、´docs/b.md´ ==> docs/a.md; docs/b.md
  請新增 tests/test_a.py。 ==> tests/test_a.py
  请验证 worker/handoff.md 中的说法。
  不得寫入 PROJECT.md。
  统计 data.csv 的行数并回复。
  后续任务会创建 b.md。
  `,
);

reads(
  'Chinese labels, idioms and unspoken conditions',
  `
  请将调研结果整理到 docs/a.md。 ==> docs/a.md
  在你的目錄撰寫一份簡短的 ´a.md´。 ==> a.md
  结果文件：docs/a.md ==> docs/a.md
  报告请放在 docs/a.md ==> docs/a.md
  完成后把结论写进 docs/a.md 里 ==> docs/a.md
  请输出一份报告，文件名为 docs/a.md。 ==> docs/a.md
  写一份设计文档，路径：docs/a.md ==> docs/a.md
  以 docs/a.md 为文件名保存。 ==> docs/a.md
  创建 FastAPI 入口 ´backend/main.py´（注册路由） ==> backend/main.py
  在 docs 目录下新建 a.md ==> a.md
  最终产出为 docs/a.md。 ==> docs/a.md
  把结果发布到 docs/a.md ==> docs/a.md
  在 ´src/a.tsx´ 中集成搜索组件 ==> update src/a.tsx
  請於 docs/a.md 撰寫測試計畫。 ==> docs/a.md
  請將會議紀錄存成 docs/a.md。 ==> docs/a.md
  麻煩產出 docs/a.md，字數 800 至 1200 字。 ==> docs/a.md 800..1200 chars
  報告寫在 docs/a.md，不超過五百字。 ==> docs/a.md ..500 chars
  請建立 docs/a.md，需包含以下章節：目標、風險、時程。 ==> docs/a.md [目標|風險|時程]
  請繳交 docs/a.md ✅ ==> docs/a.md
  先讀 docs/in.md，再把心得寫到 docs/a.md。 ==> docs/a.md
  不论成功与否，都要把结果写入 docs/a.md。 ==> docs/a.md
  小王负责写 docs/a.md，你只需审查。
  上一轮已经生成了 docs/a.md。
  有问题就写到 docs/a.md。
  遇到阻塞请写入 docs/blocker.md。
  无需创建 docs/a.md。
  暂不生成 docs/a.md。
  检查程序是否生成 out/a.json。
  說明如何建立 docs/a.md。
  請參考 docs/a.md 的寫法。
  docs/a.md 由另一個代理產生。
  時間允許的話再寫 docs/a.md。
  為 src/a.ts 撰寫測試。
  帮我写个迁移方案，放到 docs/a.md。 ==> docs/a.md
  调研完把报告落到 docs/a.md。 ==> docs/a.md
  请把你的分析写在 ´docs/a.md´ 文件中。 ==> docs/a.md
  输出文件为 docs/a.md ==> docs/a.md
  生成的报告保存为 docs/a.md ==> docs/a.md
  请在你的工作目录下生成 handoff.md 和 a.md。 ==> handoff.md; a.md
  你负责撰写 docs/a.md。 ==> docs/a.md
  将遇到的问题记录到 docs/a.md。 ==> docs/a.md
  编写单元测试 ´tests/test_a.py´ ==> tests/test_a.py
  分析如何优化缓存并写入 docs/a.md。 ==> docs/a.md
  把如何部署写到 docs/a.md。 ==> docs/a.md
  審查結果請輸出至 docs/a.md。 ==> docs/a.md
  請把結論彙整成 docs/a.md。 ==> docs/a.md
  請新增 docs/a.md 說明安裝步驟。 ==> docs/a.md
  產出：docs/a.md（約一千字） ==> docs/a.md 800..1200 chars
  不用另外寫 docs/a.md。
  docs/a.md 我来写。
  等 docs/a.md 生成后再开始。
  确认 docs/a.md 已生成。
  看看 docs/a.md 写得怎么样。
  必要的话可以新建 docs/a.md。
  测试失败就写 docs/a.md。
  别动 docs/a.md。
  请评价写在 docs/a.md 里的方案。
  保留 docs/a.md。
  `,
);

reads(
  'Chinese work for later, and names for the file',
  `
  下一階段再建立 src/sync.ts。
  建議建立 src/util/retry.ts，由你決定。
  ## 后续工作⏎- 创建 docs/faq.md
  ## 非目标⏎- 创建 docs/faq.md
  创建临时文件 tmp/probe.py 做验证，用完删除。 ==> remove tmp/probe.py
  把结果写到 docs/a.md，过时的内容请删除。 ==> docs/a.md
  檔名請用 docs/report.md。 ==> docs/report.md
  `,
);

reads(
  'a part of a Chinese brief that is not the work',
  `
  # Task⏎## 不做的事⏎- 建立 docs/a.md
  # Task⏎## 待定⏎- 建立 docs/a.md
  # Task⏎## 測試步驟⏎- 建立 docs/a.md
  # Task⏎## 原始需求（僅供參考）⏎- 建立 docs/a.md
  `,
);
