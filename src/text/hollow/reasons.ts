/** Each reason completes the sentence "docs/plan.md ...". */
export const REASONS = {
  empty: 'is empty',
  frontMatter: 'holds only front matter',
  comments: 'holds only comments',
  markup: 'holds only markup',
  headings: 'holds only headings',
  placeholder: 'holds only a placeholder',
  note: 'holds only a placeholder',
  template: 'is an unfilled template',
  error: 'holds only an error message',
  crash: 'holds only an error message',
  waiting: 'holds only talk of waiting',
} as const;

export type Reason = keyof typeof REASONS;
