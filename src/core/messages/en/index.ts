import { coding } from "./coding.ts";
import { commandLine } from "./command-line.ts";
import { dates } from "./dates.ts";
import { discovery } from "./discovery.ts";
import { encoders } from "./encoders.ts";
import { files } from "./files.ts";
import { keywords } from "./keywords.ts";
import { matching } from "./matching.ts";
import { modelServers } from "./model-servers.ts";
import { models } from "./models.ts";
import { options } from "./options.ts";
import { queue } from "./queue.ts";
import { server } from "./server.ts";
import { tables } from "./tables.ts";
import { text } from "./text.ts";
import { topics } from "./topics.ts";
import { training } from "./training.ts";
import { vectors } from "./vectors.ts";
import { views } from "./views.ts";

export const ENGLISH = {
  ...coding,
  ...commandLine,
  ...dates,
  ...discovery,
  ...encoders,
  ...files,
  ...keywords,
  ...matching,
  ...modelServers,
  ...models,
  ...options,
  ...queue,
  ...server,
  ...tables,
  ...text,
  ...topics,
  ...training,
  ...vectors,
  ...views,
};
