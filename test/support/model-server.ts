import { json } from "node:stream/consumers";
import { onTestFinished, vi } from "vitest";
import { folderOf } from "../io/support.ts";
import { serve } from "../pretrained/mock-hub.ts";

/** Counts letters, so that the mean of some chunks is easy to work out. `shift` makes it another model. */
export function letterVector(text, shift = 0) {
  const vector = Array(26).fill(0);
  for (const letter of text.toLowerCase().match(/[a-z]/g) ?? [])
    vector[(letter.charCodeAt(0) + shift) % 26]++;
  return vector;
}

export const reply =
  (status, body, headers = {}) =>
  (response) =>
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));

export const saying = (content) => reply(200, { choices: [{ message: { content } }] });

/** What a chat request shows of its topic. */
export const shownIn = ({ messages }) => JSON.parse(messages[1].content);

/** A server on loopback that speaks OpenAI's protocols, with an empty cache and no keys. `answer` may take over a request. */
export async function mockModelServer() {
  const control = { shift: 0, bodies: [], busiest: 0, answer: (_body) => undefined };
  let busy = 0;
  function usual(body) {
    if (body.messages) {
      const [word] = shownIn(body).words;
      return saying(JSON.stringify({ name: `About ${word}`, description: `They speak of ${word}.` }));
    }
    const data = body.input.map((text, index) => ({ index, embedding: letterVector(text, control.shift) }));
    return reply(200, { data: data.reverse() });
  }
  const server = await serve(async (request, response) => {
    control.busiest = Math.max(control.busiest, ++busy);
    const body = await json(request);
    control.bodies.push(body);
    await new Promise((resolve) => setTimeout(resolve, 5));
    busy--;
    (control.answer(body) ?? usual(body))(response);
  });
  for (const name of Object.keys(process.env))
    if (/^(?:WENMAI_|OPENAI_)|_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv("WENMAI_CACHE", folderOf());
  onTestFinished(() => void vi.unstubAllEnvs());
  return Object.assign(control, { ...server, url: `${server.url}/v1` });
}
