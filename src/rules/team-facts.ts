/** What each source of evidence on the whole team gives, under the source's name. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- filled as the sources move here
export interface TeamFacts {}
