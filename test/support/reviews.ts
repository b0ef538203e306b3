import { themedTexts } from "./corpora.ts";

/**
 * Reviews over twelve months. Theme 0 is rated low. Theme 2 belongs to the kettle, which is sold only from month 7.
 * Theme 3 appears only in the last two months.
 */
export const reviews = themedTexts(480).map((text, index) => {
  const [theme, turn] = [index % 4, index >> 2];
  const month = [turn % 12, turn % 12, 6 + (turn % 6), 10 + (turn % 2)][theme];
  const isKettle = theme === 2 || (theme === 3 && turn % 4 < 2);
  return {
    id: `r${index}`,
    text,
    date: `2024-${String(month + 1).padStart(2, "0")}-${10 + (turn % 17)}`,
    rating: index % 97 === 5 ? "" : theme === 0 ? 1 + (turn % 2) : 3 + (turn % 3),
    product: index === 1 ? "" : isKettle ? "kettle" : "toaster",
    floor: [10, 9, 2][turn % 3],
    email: `customer${index}@example.com`,
  };
});

/** Answers of two sentences, on themes 0 and 1, 1 and 2, 2 and 3, and 3 and 0 in turn. */
export const answers = themedTexts(120).map((text, index, texts) => ({
  title: index === 0 ? "Rocket orbit satellite launch" : undefined,
  text: `${text}. ${texts[(index + 41) % 120]}.`.replace(/(?<=^|\. )\w/g, (letter) => letter.toUpperCase()),
  rating: 1 + (index % 4),
  ward: index < 60 ? "east" : "west",
  date: 2020 + (index % 5),
}));
