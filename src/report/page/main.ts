import { mountReport } from "./app.ts";
import { unpack } from "./unpack.ts";

mountReport(document.body, await unpack());
