// What cues are made of. Each cue is matched against the `words` of one sentence.

export const any = (...cues: string[]): RegExp => new RegExp(cues.join('|'));

/** What `String.search` takes. */
export interface Cue {
  [Symbol.search](words: string): number;
}

/**
 * A cue whose patterns are each tried only on a sentence that passes a quick test. A pattern is compiled at its first
 * use, and compiling all of them would double the time of a hook.
 */
export function guarded(...pairs: [guard: RegExp, pattern: string][]): Cue & { guard: RegExp } {
  const patterns: RegExp[] = [];
  const anyGuard = any(...new Set(pairs.map(([{ source }]) => source)));
  return {
    guard: anyGuard,
    [Symbol.search](words) {
      if (!anyGuard.test(words)) return -1;
      const places = pairs
        .map(([guard, pattern], nth) =>
          guard.test(words) ? words.search((patterns[nth] ??= new RegExp(pattern))) : -1,
        )
        .filter((at) => at >= 0);
      return places.length > 0 ? Math.min(...places) : -1;
    },
  };
}

export const CJK = /[\u3040-\u9fff]/;
export const FINISH_WORD = /(?:not|part|half|far from).*(?:finished|done|complete)|unfinished|incomplete/;

/** Where a clause starts and ends. */
export const START =
  '(?:^|(?<=[,;:—–(] ?| - |\\b(?:but|so|and|however|though|although|unfortunately|sorry|that|afraid) ))';
export const END =
  '(?=$|[,;:.)!]| ?[—–(]| - | (?:yet|because|since|as|due|without|until|and|but|so|here|today|in time)\\b)';
export const ADVERBS =
  '(?:(?:still|yet|also|just|really|actually|honestly|currently|therefore|simply|unfortunately) )*';
export const FULLY = '(?:(?:yet|fully|quite|completely|entirely|all|actually|really) )*';
export const I = `\\b(?:i|we) ${ADVERBS}`;
export const TASK = '(?:task|work|ticket|assignment|request)';
export const THE_TASK = `(?:(?:the|this|my|our|your) (?:requested |assigned |whole |full )?${TASK})`;
/** Up to three words that name a thing, and no more of the clause. */
export const THING = '(?:it|this|that|everything|(?:the|this|that|my|your|all the) \\S+?(?: [\\w-]+?)?)';
export const FINISHED = '(?:finished|done|completed?)';
export const NOT_FINISHED = `(?:not ${FULLY}(?:been )?${FULLY}${FINISHED}|unfinished|incomplete|(?:only )?(?:partly|partially|half|halfway)[ -]${FINISHED}|far from ${FINISHED})`;
export const CANNOT = `(?:(?:can|could) not|(?:(?:am|are|was|were|have been) ${ADVERBS})?(?:not able|unable) to|(?:have not been|will not be) able to|failed to|(?:did|have) not managed? to)`;
export const FINISH = `${FULLY}(?:finish|complete)`;
export const GO_ON =
  '(?:proceed|continue|go on|carry on|go (?:any )?further|go ahead|move forward|make (?:any |further )?progress)';
export const CHECKS = '(?:tests?|specs?|test cases?|suites?|checks?|build|ci|pipeline|lint|linter|type ?check)';
export const FAILING = '(?:failing|red|broken|erroring|not passing|timing out)';
export const LEAVE = '(?:permissions?|access|approval|credentials|authori[sz]ation|rights)';

export const ZH_TASK = '(?:任[務务]|工作)';
export const ZH_NOT_YET = '(?:[還还]|尚|仍然?|[並并])?(?:未能?|[沒没]有?|[沒没]能)(?:全部|完全)?(?:完成|做完)';
export const ZH_END = '(?=$|[,;:、(—-])';
export const JA_END = '(?:でした|です)?(?=$|[,;:、(]|が、|ので|ため)';
