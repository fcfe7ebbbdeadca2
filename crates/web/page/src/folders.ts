// The files in dropped folders. Browsers have two ways to them: entries, which Chromium refuses to a page on a disk,
// and handles, which only Chromium has.

/** A file's path, and the way to get it. */
export type Found = [string, () => Promise<File>];

type Item = DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemHandle | null> };
type Folder = FileSystemDirectoryHandle & { values(): AsyncIterable<FileSystemHandle> };

const unreadable = (path: string): Found => [path, () => Promise.reject(new Error("unreadable"))];

/** All the files of a drop, if it has a folder. It must be asked while the drop's event lasts. */
export function filesInFolders(drop: DataTransfer): AsyncIterable<Found> | undefined {
  const items: Item[] = [...drop.items].filter(({ kind }) => kind === "file");
  const entries = items.flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return undefined;
  const handles = items.flatMap((item) => item.getAsFileSystemHandle?.() ?? []);
  return handles.length > 0 ? underHandles(handles, "") : underEntries(entries);
}

async function* underHandles(
  handles: AsyncIterable<FileSystemHandle> | Promise<FileSystemHandle | null>[],
  folder: string,
): AsyncGenerator<Found> {
  try {
    for await (const handle of handles) {
      if (handle?.kind === "file") yield [folder + handle.name, () => (handle as FileSystemFileHandle).getFile()];
      else if (handle) yield* underHandles((handle as Folder).values(), `${folder}${handle.name}/`);
    }
  } catch {
    yield unreadable(folder || "The folder");
  }
}

async function* underEntries(entries: FileSystemEntry[]): AsyncGenerator<Found> {
  for (const entry of entries) {
    const path = entry.fullPath.slice(1);
    if (entry.isFile) {
      yield [path, () => new Promise((got, failed) => (entry as FileSystemFileEntry).file(got, failed))];
      continue;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const more = () => new Promise<FileSystemEntry[]>((got, failed) => reader.readEntries(got, failed));
    try {
      // A folder gives a hundred at a time.
      for (let some = await more(); some.length > 0; some = await more()) yield* underEntries(some);
    } catch {
      yield unreadable(path);
    }
  }
}
