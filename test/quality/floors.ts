/**
 * The least that each measure may give on each set. A floor stands a little under today's figure, by about what another
 * seed would move it. Raise it when the figure rises.
 */
export const FLOORS = {
  /** Adjusted mutual information with the labels, at the defaults. */
  topics: {
    "en/bbc": 0.8,
    "en/20ng": 0.5,
    "en/banking77": 0.64,
    "zh/news": 0.6,
    "zh/shopping": 0.61,
    "zh/thucnews-titles": 0.58,
    "mixed/sib": 0.44,
  },
  /** The same, as the mean over three samples of 300 documents. */
  topicsOfFew: {
    "en/bbc": 0.79,
    "en/20ng": 0.34,
    "zh/shopping": 0.52,
    "zh/thucnews-titles": 0.5,
  },
  /** What markup, signatures, footers or quoted replies do to that on 1,000 documents, at the worst. */
  clutter: {
    "en/bbc": -0.02,
    "en/banking77": -0.02,
    "zh/shopping": -0.02,
    "zh/thucnews-titles": -0.02,
  },
  /** Macro-F1 of coding by the codes' names and five coded rows each. */
  coding: {
    "en/banking77": 71,
    "en/restaurants": 58,
    "zh/shopping": 73,
  },
  /** F1 of the best five keywords in Chinese, and of the best ten in English. */
  keywords: {
    "en/inspec-test": 41.5,
    "zh/keywords-csl-test": 28.5,
    "zh/keywords-papers": 28,
  },
  /** ROUGE-1 F1 of three sentences. */
  summaries: {
    "en/cnndm-test": 32.4,
    "zh/summaries-cail-news": 57.9,
    "zh/summaries-vcsum": 35.5,
  },
  /** The built-in matchers' accuracy on the test pairs. */
  pairs: {
    "en/ecb": 91,
    "en/roundups": 91,
    "zh/events": 72,
    "zh/stories": 96,
    "zh/sohu2021": 66.5,
  },
  /** B-cubed F1 of the events in the test split. */
  events: {
    "en/roundups-docs": 84.5,
  },
};
