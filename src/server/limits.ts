// The web app compiles this too, so it imports nothing.

/** Past a size the server answers 413, and past a count of things under way or kept, 429. */
export const LIMITS = {
  /** Bytes of a request that is answered at once. */
  callBytes: 10_000_000,
  /** Documents, pairs or words in any list of such a request. */
  callItems: 10_000,
  editBytes: 200_000,
  /** Bytes of an upload, or of a request for a job. */
  jobBytes: 100_000_000,
  /** Characters that an upload unpacks to. */
  jobCharacters: 200_000_000,
  jobDocuments: 500_000,
  uploadFiles: 20_000,
  /** Requests that are being received or answered. */
  requests: 500,
  /** Bytes of such requests that are held in memory. */
  heldBytes: 200_000_000,
  /** Jobs that wait or run. */
  activeJobs: 10,
  keptJobs: 200,
  /** Uploads that are not yet jobs. */
  uploads: 20,
  /** Minutes for which an unused upload is kept. */
  uploadMinutes: 60,
  /** Edits that can be undone. */
  undoSteps: 10,
} as const;
