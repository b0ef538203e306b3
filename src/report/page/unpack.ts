/** The data that `offlinePage` packed into this page. */
export async function unpack<Data>(): Promise<Data> {
  const binary = atob(document.getElementById("data")?.textContent ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
