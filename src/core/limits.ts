// The web app compiles this too, so it imports nothing.

/** Past these, input is refused with a message instead of exhausting memory. docs/files.md lists them. */
export const LIMITS = {
  /** Characters in one line, table row or document. */
  documentLength: 64_000_000,
  /** Decompressed bytes of what must be held whole: a JSON, xlsx, docx, zip, PDF or Parquet file, or a row group. */
  wholeFileBytes: 500_000_000,
  /** Memory that decoding a PDF may take. Its filters stack, and its pages may draw the same content many times. */
  pdfMemoryBytes: 1_000_000_000,
  /** Processor time for the same, and as much again for each megabyte of the file. */
  pdfSeconds: 30,
  /** Memory that decoding a Parquet file may take, whatever sizes it states. */
  parquetMemoryBytes: 2_000_000_000,
  /** Values in one piece of JSON, and cells in a sheet. */
  values: 30_000_000,
  /** Levels of arrays and objects in JSON. */
  jsonDepth: 100,
  /** Tags in a web page or a Word document, and lines and marks of Markdown. */
  tags: 1_000_000,
  /** Levels of elements in a web page. */
  htmlDepth: 2000,
  /** Columns of a table, as in Excel. */
  columns: 16_384,
  /** Rows below the header of a sheet, as in Excel. */
  sheetRows: 1_048_575,
  /** Cells of an xlsx file that we write, which is built in memory. */
  sheetCells: 10_000_000,
  /** Characters of the same. */
  sheetLength: 100_000_000,
  /** Entries of a dictionary or a list of stop words. */
  listedWords: 5_000_000,
  /** Numbers in a file of vectors, or in one tensor. */
  vectorValues: 1_000_000_000,
  /** Words in a file of word vectors. A `Map` holds few more. */
  vectorWords: 16_000_000,
  /** Numbers in one word's vector. */
  vectorDimensions: 100_000,
  /** Bytes of one word and its vector. */
  vectorEntryBytes: 4_000_000,
  /** Bytes of a safetensors header or a PyTorch pickle. Those of a large BERT take 100 KB. */
  modelHeaderBytes: 16_000_000,

  // The server answers 413 past a size, and 429 past a count of things under way or kept.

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
  undoSteps: 50,
} as const;
