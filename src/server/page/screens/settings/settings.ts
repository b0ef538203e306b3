import { type App, go } from "../../app.ts";
import { backend, type Settings } from "../../client.ts";
import { whileBusy } from "../../dialogs.ts";
import { kept } from "../../kept.ts";

/** What the user has chosen for an upload. An option that is left out is the server's to choose. */
export const settingsFor = (upload: string) => kept<Settings>(upload, { reading: {} });

/** Goes back to the preview, with a job's files and the options that the page has fields for. */
export const changeSettings = (app: App, job: string) =>
  whileBusy(app, app.text.reading, async (signal) => {
    const { id, settings } = await backend.reopen(job, signal);
    const shown = { name: "", reading: "", trends: "", ...app.text.roles, ...app.text.options };
    settingsFor(id).save(Object.fromEntries(Object.entries(settings).filter(([name]) => name in shown)));
    go(`uploads/${id}`);
  });
