interface Batch<Item, Result> {
  items: Item[];
  done: Promise<Result>;
}

interface Line<Item, Result> {
  /** Settles when the newest batch has. */
  last: Promise<void>;
  /** The batch that can still take items. */
  open: Batch<Item, Result> | undefined;
}

const MAX_BATCH = 100;

const forget = () => undefined;

/**
 * Items that arrive while a key's batch is under way share the next one, so a lone item waits for
 * nothing and a crowd costs few round trips. A batch starts after each of its items has arrived,
 * and so never gives one a result that was read before it asked.
 */
export function inBatches<Item, Result>(run: (items: Item[], key: string) => Promise<Result>) {
  // A key keeps its line, so keys must be few, as tenants are. Adding and deleting one for each
  // batch would have the map make table after table, which only a full collection frees.
  const lines = new Map<string, Line<Item, Result>>();

  function openBatch(line: Line<Item, Result>, key: string): Batch<Item, Result> {
    const items: Item[] = [];
    const done = line.last.then(() => {
      if (line.open?.items === items) line.open = undefined;
      return run(items, key);
    });
    // A failure is reported to the batch's own callers, and does not stop the next batch.
    line.last = done.then(forget, forget);
    return (line.open = { items, done });
  }

  return (item: Item, key = ""): Promise<Result> => {
    let line = lines.get(key);
    if (!line) lines.set(key, (line = { last: Promise.resolve(), open: undefined }));
    const batch = line.open ?? openBatch(line, key);
    if (batch.items.push(item) >= MAX_BATCH) line.open = undefined;
    return batch.done;
  };
}
