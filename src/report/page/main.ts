import type { ReportData } from "../data.ts";
import { mountReport } from "./app.ts";

async function unpack(base64: string): Promise<ReportData> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

mountReport(document.body, await unpack(document.getElementById("data")?.textContent ?? ""));
