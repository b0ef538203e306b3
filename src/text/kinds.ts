/** The kinds of token. */

/** A word that can say what a text is about. */
export const CONTENT = 0;
export const STOP = 1;
/** A number, a lone letter or an overlong string: a token, but no subject. */
export const FILLER = 2;
