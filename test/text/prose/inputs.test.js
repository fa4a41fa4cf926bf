import { reads } from './table.js';

reads(
  'a defect lies in its file, and a symptom only shows there',
  `
  Fix the bug in src/cart.js. ==> update src/cart.js
  Please fix a rounding bug in ´src/cart.js´. ==> update src/cart.js
  Fix the bugs in src/cart.js and src/tax.js. ==> update src/cart.js; update src/tax.js
  Fix the bug in src/cart.js that drops the last item. ==> update src/cart.js
  Fix the bug in src/cart.js where totals are wrong. ==> update src/cart.js
  Find and fix the bug in src/cart.js. ==> update src/cart.js
  Fix the issues in src/cart.js. ==> update src/cart.js
  Correct the problems in lib/tax.py. ==> update lib/tax.py
  In src/cart.js, fix the bug. ==> update src/cart.js
  修复 src/cart.js 中的 bug。 ==> update src/cart.js
  請修正 src/cart.js 的問題。 ==> update src/cart.js
  src/cart.js のバグを修正してください。 ==> update src/cart.js
  src/cart.js の不具合を直して。 ==> update src/cart.js
  Fix the bugs in BUGS.md.
  Fix the bug described in docs/bug.md.
  Fix the bug reported in src/cart.js.
  Fix the bug in test/cart.test.js.
  Fix the bug that shows as a crash in src/cart.js.
  Find the bug in src/cart.js.
  Do not fix the bug in src/cart.js.
  修复 review.md 中的问题。
  bugs.md のバグを修正してください。
  `,
);

reads(
  'a file to apply or copy from is an input',
  `
  商品名の反映:docs/titles.md の上位3件を反映。
  docs/titles.md を反映してください。
  docs/titles.md の内容をサイトに反映してください。
  docs/titles.md の上位3件を追加してください。
  docs/titles.md の上位3件を商品ページに登録する。
  docs/titles.md をサイトに登録してください。
  docs/titles.md の内容で商品名を更新してください。
  docs/titles.md の内容をもとに商品名を更新してください。
  docs/titles.md の指示どおりに修正してください。
  docs/titles.md の案に変更してください。
  fix.patch を適用してください。
  docs/titles.md の上位3件を shop.json に反映。 ==> update shop.json
  結果を README.md に反映してください。 ==> update README.md
  結果を README.md の表に反映してください。 ==> update README.md
  README.md の表に行を追加してください。 ==> update README.md
  README.md の表から古い行を削除してください。 ==> update README.md
  README.md の見出しを変更してください。 ==> update README.md
  Apply the top three titles in docs/titles.md.
  Apply fix.patch.
  Update the product names from docs/titles.md.
  Update the product names with the titles in docs/titles.md.
  Replace the product names with those in docs/titles.md.
  Update the shop to match the prices in data/prices.csv.
  Add the top three titles in docs/titles.md to the shop.
  Put the titles in docs/titles.md into the database.
  Register the products in data/new.csv with the shop.
  Integrate the feedback in docs/review.md.
  Copy docs/titles.md to the shop.
  Update shop.json with the titles in docs/titles.md. ==> update shop.json
  Replace foo with bar in docs/a.md. ==> update docs/a.md
  Replace the loop with the helper in src/a.ts. ==> update src/a.ts
  Add a note in docs/a.md to explain the flag. ==> update docs/a.md
  Add a link in docs/a.md to the guide. ==> update docs/a.md
  将 docs/titles.md 的前三项更新到商品页。
  把 docs/titles.md 的前三項套用到商品名稱。
  添加 docs/titles.md 中的前三项。
  用 docs/titles.md 的内容替换商品名。
  将 docs/titles.md 的前三项更新到 shop.json。 ==> update shop.json
  将 package.json 的版本更新到 2.0。 ==> update package.json
  将 README.md 的标题修改为英文。 ==> update README.md
  `,
);

reads(
  'pasted output asks for nothing',
  `
  公開済みの記事を確認してください。⏎- 前回の出力 a.md: copy -> titles.md⏎b.md: copy -> cart.js
  a.md: copy -> titles.md⏎b.md: move => old/b.md
  - a.md: コピー → titles.md
  Check this.⏎⏎new file:   docs/a.md⏎deleted:    docs/b.md⏎renamed:    c.md -> d.md
  Check this.⏎⏎create mode 100644 docs/a.md⏎delete mode 100644 docs/b.md
  Why is this slow?⏎⏎$ npm run build⏎write dist/a.js⏎Output: dist/report.html
  Why is this slow?⏎⏎[INFO] write out/a.md⏎12:00:01 DEBUG: save to out/b.md
  Check this.⏎⏎create  app/models/user.rb⏎create  db/users.sql⏎remove  app/old.rb
  Look at these.⏎⏎src/a.ts:12: // TODO: update src/b.ts
  Check this.⏎⏎diff --git a/a.md b/a.md⏎@@ -1 +1 @@⏎-Write docs/a.md.⏎+Write docs/b.md.
  Output of the last run:⏎⏎- write out/a.md
  The build printed:⏎⏎write out/a.md
  Here is the log:⏎write out/a.md
  Console output:⏎- out/a.md
  前回の出力:⏎- a.md⏎- b.md を更新
  実行結果:⏎a.md を作成⏎b.md を更新
  ログ:⏎- a.md に保存
  上次的输出:⏎- 写入 a.md
  运行结果:⏎- 创建 a.md
  $ npm test⏎3 failed⏎⏎Write the cause to docs/a.md. ==> docs/a.md
  $ npm test⏎3 failed⏎Write the cause to docs/a.md. ==> docs/a.md
  実行結果:⏎- a.md を作成⏎⏎原因を b.md に保存してください。 ==> b.md
  実行結果を a.md に保存してください。 ==> a.md
  Rename a.md -> b.md ==> label b.md; remove a.md
  New file: docs/a.md ==> docs/a.md
  - create docs/a.md⏎- create docs/b.md ==> docs/a.md; docs/b.md
  Output:⏎- out/a.md ==> out/a.md
  `,
);
