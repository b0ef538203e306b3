import { z } from "zod";

/** An option that names one column or several. */
export const columnList = z.union([z.string().min(1), z.array(z.string().min(1)).readonly()]);

export const namesIn = (list: z.output<typeof columnList> = []) => [...new Set([list].flat())];
