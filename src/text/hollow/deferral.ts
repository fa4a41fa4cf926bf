import { wordSet } from '../../util/words.js';

/**
 * Detects a line that only promises work for later. It must have a word from DEFERS, a word from WORK, and no word
 * outside these lists, since any other word may be the answer.
 */
const DEFERS = `will 'll going yet later soon shortly currently pending tbd todo placeholder stub waiting awaiting underway
  稍後 稍后 之後 后续 後續 隨後 随后 馬上 马上 即將 即将 正在 尚未 還沒 还没 等待 待會 待会 我將 我将 我會 我会 我先 讓我 让我 接下來 接下来
  後ほど 後で 後日 追って これから 今から まもなく ただいま お待ち 中です 予定`;

const WORK = `report results result findings content contents details analysis summary answer file document section plan
  write writing written fill filled update updated expand expanded add added replace replaced post posted provide
  start started starting begin read reading analyze analyse analyzing analysing investigate investigating look looking
  explore exploring gather gathering working monitoring dispatched launched running prepare preparing not-done see
  報告 报告 結果 结果 內容 内容 分析 撰寫 撰写 寫 写 補充 补充 補上 补上 完善 更新 開始 开始 閱讀 阅读 調查 调查 整理 處理 处理 生成 派出 查看
  追記 記載 記入 作成 執筆 調査 作業 着手 共有`;

const FILLER = `i we 'm 've 're am is are be been have has a an the this that it its my their here there to of on in into for
  with and then so now first once when after as no not nothing more coming real full still just get right away up out back about
  sure ok okay please agents subagents job task work codebase code repository repo source files one two three
  好的 我 先 再 將 将 會 会 請 请 已 中 的 了 然後 然后 並 并 代碼 代码 程式碼 子代理 任務 任务 一下
  いたします します しています ください しばらく です を は に が の で`;

const [defers, work, filler] = [wordSet(DEFERS), wordSet(WORK), wordSet(FILLER)];
const known = [...defers, ...work, ...filler];
const unspaced = known.filter((word) => word >= '\u3000').sort((one, other) => other.length - one.length);
const WORD = new RegExp(`${unspaced.join('|')}|'?[a-z-]+|[\\p{L}\\p{N}?\`]`, 'gu');
const LONGEST = 200;

export function onlyDefers(line: string): boolean {
  if (line.length > LONGEST) return false;
  const text = line
    .toLowerCase()
    .replace(/\bnot (?:yet )?(?:done|finished|ready)\b/, 'not-done')
    .replace(/ -+ /g, ' ');
  const words = text.match(WORD) ?? [];
  return (
    words.every((word) => defers.has(word) || work.has(word) || filler.has(word)) &&
    words.some((word) => defers.has(word)) &&
    words.some((word) => work.has(word))
  );
}
