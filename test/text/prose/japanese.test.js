import { reads } from './table.js';

reads(
  'an order in Japanese',
  `
  調査結果をdocs/調査.mdにまとめてください。 ==> docs/調査.md
  docs/a.md を作成すること。 ==> docs/a.md
  a.md を読んで、要約を b.md に書いてください。 ==> b.md
  a.md をもとに b.md を作成してください。 ==> b.md
  結果は out/a.json として保存する。 ==> out/a.json
  終わったら、報告を report.md に出力して下さい。 ==> report.md
  完了後、report.md へ記録をお願いします。 ==> report.md
  a.md と b.md を作ってください。 ==> a.md; b.md
  「議事録.md」に保存してください。 ==> 議事録.md
  README.md を更新してください。 ==> update README.md
  src/a.ts にリトライ処理を追加してください。 ==> update src/a.ts
  old.md を削除してください。 ==> remove old.md
  出力先：out/a.md ==> out/a.md
  【成果物】⏎・docs/a.md（まとめ）⏎・docs/b.md（任意） ==> docs/a.md
  以下のファイルを作成してください。⏎⏎- a.md⏎- b.md ==> a.md; b.md
  コードは変更せず、所見を review.md に書いてください。 ==> review.md
  `,
);

reads(
  'a mention in Japanese',
  `
  a.md は作成しないでください。
  a.md を作成する必要はありません。
  失敗した場合は fail.md に書いてください。
  必要に応じて notes.md に記録してください。
  notes.md に保存してもよい。
  例えば a.md に保存します。
  a.md または b.md に保存してください。
  スクリプトは結果を out.csv に出力します。
  結果を out.csv に出力するスクリプトを作成してください。
  out.csv に保存するようにしてください。
  a.md に保存しました。
  手順は a.md に記載されています。
  a.md を参照してください。
  a.md の要約を作成してください。
  `,
);

reads(
  'everyday Japanese',
  `
  レビュー結果は reviews/r1.md に記載すること。 ==> reviews/r1.md
  設計書（docs/design.md）を作成してください。 ==> docs/design.md
  比較表を作成し、docs/cmp.md に保存してください。 ==> docs/cmp.md
  作業が完了したら report.md に報告を書いてね。 ==> report.md
  成果物は docs/a.md です。 ==> docs/a.md
  報告書を out/a.md に出力せよ。 ==> out/a.md
  a.md にまとめておいてください。 ==> a.md
  ユーザーモデル ´src/user.ts´ を作成 ==> src/user.ts
  ´src/page.tsx´ を作成し挨拶を表示 ==> src/page.tsx
  ´src/a.ts´ に検索フォームを実装 ==> update src/a.ts
  必ず result.md に結果を残すようにしてください。 ==> result.md
  分かったことを notes.md に書き残してください。 ==> notes.md
  前回の指摘を踏まえて a.md を修正してください。 ==> update a.md
  a.md は田中さんが作成します。
  a.md を作成済みです。
  a.md は編集禁止。
  問題があれば issue.md に記録してください。
  a.md が生成されることを確認してください。
  ボタンを押すと out.csv に保存する。
  a.md に書かれた手順を実行してください。
  a.md を作成するかどうか検討してください。
  `,
);

reads(
  'Japanese in longer instructions',
  `
  既存のコードを調査し、改善案を docs/ideas.md にまとめること。 ==> docs/ideas.md
  テスト結果を ´out/result.json´ に書き出してください。 ==> out/result.json
  最後に handoff.md を作成して、完了を報告してください。 ==> handoff.md
  ## 成果物⏎- 設計書: docs/design.md⏎- テスト計画: docs/test.md ==> docs/design.md; docs/test.md
  入力: in.csv⏎出力: out.csv ==> out.csv
  議事録はminutes/0504.mdへ保存をお願いします。 ==> minutes/0504.md
  エラーの原因を調べて、cause.md に書いておくこと。 ==> cause.md
  問題がない箇所も含めて review.md に記録してください。 ==> review.md
  CHANGELOG.md に一行追記してください。 ==> update CHANGELOG.md
  config.yaml を変更してはいけません。
  このコマンドは dist/app.js を生成します。
  前任者が notes.md にまとめています。
  時間があれば faq.md も作成してください。
  a.md の作成は不要です。
  `,
);

reads(
  'Japanese as a dispatcher gives it',
  `
  監査結果を証拠とともに ´audit/a.md´ に記録し、完了を通知してください。 ==> audit/a.md
  引き継ぎ内容は handoff.md に書いてください。 ==> handoff.md
  提出先: outbox/r.md ==> outbox/r.md
  新規に tests/a.test.ts を追加してください。 ==> tests/a.test.ts
  worker/handoff.md の内容を検証してください。
  data.csv の行数を報告してください。
  PROJECT.md には書き込まないこと。
  a.md について報告してください。
  `,
);

reads(
  'Japanese labels, requests and marks',
  `
  レポートを書いてください。ファイル名は docs/a.md。 ==> docs/a.md
  ´Form´ を ´src/Form.tsx´ に作成 ✅ ==> src/Form.tsx
  調査結果は docs/a.md にまとめること。 ==> docs/a.md
  結果ファイル：docs/a.md ==> docs/a.md
  docs/a.md を新しく作ってほしいです。 ==> docs/a.md
  docs/a.md に設計を書き起こしてください。 ==> docs/a.md
  docs/a.md として保存をお願いします。 ==> docs/a.md
  終わったら docs/a.md に結果を書いておいてね。 ==> docs/a.md
  ´src/a.ts´ にハンドラーを登録 ==> update src/a.ts
  docs/in.md を読み、要点を docs/a.md に800字以内でまとめてください。 ==> docs/a.md ..800 chars
  docs/a.md を作成し、「目的」「リスク」の見出しを含めてください。 ==> docs/a.md [目的|リスク]
  記事を docs/a.md に公開してください。 ==> docs/a.md
  docs/a.md は作成しなくて構いません。
  docs/a.md は田中さんが作成します。
  問題があれば docs/a.md に記録してください。
  docs/a.md が作成されているか確認してください。
  docs/a.md の作成は次回に回します。
  docs/a.md を作成する必要はありません。
  docs/a.md に書かれた手順に従ってください。
  docs/a.md を作成する方法を説明してください。
  失敗時は docs/a.md に出力。
  結果を docs/a.md へ書き出してください。 ==> docs/a.md
  docs/a.md にレビュー結果を記載願います。 ==> docs/a.md
  出力先は docs/a.md です。 ==> docs/a.md
  docs/a.md の作成をお願いします。 ==> docs/a.md
  docs/a.md を作成しましょう。 ==> docs/a.md
  docs/a.md を作成してもらえる？ ==> docs/a.md
  設計書（docs/a.md）を作成する ==> docs/a.md
  ´src/a.ts´ を作成（型定義のみ） ==> src/a.ts
  docs/a.md は作らないこと。
  docs/a.md に保存された結果を読んでください。
  必要なら docs/a.md を作成。
  docs/a.md は私が書きます。
  docs/a.md を作成したので確認してください。
  docs/a.md に公開されている手順を使う。
  `,
);

reads(
  'Japanese work for later, and names for the file',
  `
  次のフェーズで src/sync.ts を作成します。
  次回 src/sync.ts を作成する。
  承認後に docs/intro.md を作成してください。
  ## 今後の課題⏎- docs/faq.md を作成する
  ## スコープ外⏎- docs/faq.md を作成する
  案A: src/a.ts を作成する⏎案B: src/b.ts を作成する⏎どちらかを選んでください。
  今後の方針を docs/a.md にまとめてください。 ==> docs/a.md
  ファイル名は docs/report.md としてください。 ==> docs/report.md
  調査結果をまとめてください。ファイル名は ´report.md´ にしてください。 ==> report.md
  出力先は docs/report.md にしてください。 ==> docs/report.md
  ファイル名は docs/report.md としないでください。
  ファイル名は docs/report.md としていました。
  `,
);

reads(
  'a part of a Japanese brief that is not the work',
  `
  # Task⏎## 保留⏎- docs/a.md を作成する
  # Task⏎## テスト手順⏎- docs/a.md を作成する
  # Task⏎## 元の依頼（参考）⏎- docs/a.md を作成する
  `,
);
