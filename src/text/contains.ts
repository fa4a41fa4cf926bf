const squeeze = (text: string): string => text.toLowerCase().replace(/\s+/g, '').replace(/['`]/g, '"');

/**
 * Whether a text holds the wanted one, whatever the letter case, spacing and quotes. Planners also write `a|b` for
 * either and `a.*b` for both in order. It is never run as a regular expression, since a brief is only data.
 */
export function contains(text: string, wanted: string): boolean {
  const whole = squeeze(text);
  const holdsInOrder = (pieces: string[]): boolean =>
    pieces.reduce((from, piece) => (from < 0 ? from : whole.indexOf(piece, from)), 0) >= 0;
  const choices = squeeze(wanted.replace(/\\[sb][*+]?/g, '')).split(/\\?\|/);
  return (
    whole.includes(squeeze(wanted)) ||
    choices
      .filter(Boolean)
      .some((choice) => holdsInOrder(choice.split(/\.[*+]\??/).map((piece) => piece.replace(/\\(?=\W)/g, ''))))
  );
}
