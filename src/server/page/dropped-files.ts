export interface NamedFile {
  /** With the folders that it lay in, from the one that was dropped or chosen. */
  readonly path: string;
  readonly file: File;
}

export const chosenFiles = (files: Iterable<File>): NamedFile[] =>
  Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, file }));

/** Every file in what was dropped. The browser empties `transfer` once the event is over, so it is read at once. */
export async function droppedFiles(transfer: DataTransfer): Promise<NamedFile[]> {
  const entries = Array.from(transfer.items, (item) => item.webkitGetAsEntry()).filter(
    (entry) => entry !== null,
  );
  return entries.length > 0 ? filesIn(entries) : chosenFiles(transfer.files);
}

async function filesIn(entries: readonly FileSystemEntry[]): Promise<NamedFile[]> {
  const found = entries.map(async (entry) => {
    if (entry.isDirectory) return filesIn(await childrenOf(entry as FileSystemDirectoryEntry));
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  });
  return (await Promise.all(found)).flat();
}

/** A reader hands out about a hundred at a time. */
async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (some.length === 0) return children;
    children.push(...some);
  }
}
