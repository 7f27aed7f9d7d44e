import { apiError } from "@/lib/api/errors";
import { settings } from "@/lib/infra/settings";
import { countCharacters } from "@/lib/package/fields";
import { formatCount } from "@/lib/package/limits";
import type { WorkInput } from "./schemas";

/** Its message is costly to write. A getter in an object literal would outlive each request. */
class WorkBodyLimit {
  private readonly intent = settings().LIMIT_INTENT_CHARACTERS;
  private readonly files = settings().LIMIT_BRIEF_FILES;
  /** Room for both limits, with every character written as an escaped surrogate pair. */
  readonly bytes = this.intent * 12 + this.files * 1024;

  get message(): string {
    const most = `${formatCount(this.intent)} characters of intent and ${formatCount(this.files)} files`;
    return `The request is too large. Send at most ${most}.`;
  }
}

export function workBodyLimit(): { bytes: number; message: string } {
  return new WorkBodyLimit();
}

export function refuseLargeWork({ intent, files = [] }: WorkInput): void {
  const limits = [
    ["intent", countCharacters(intent), settings().LIMIT_INTENT_CHARACTERS, "characters"],
    ["files", files.length, settings().LIMIT_BRIEF_FILES, "files"],
  ] as const;
  for (const [path, size, limit, unit] of limits) {
    if (size <= limit) continue;
    const message = `${path} is over the limit of ${formatCount(limit)} ${unit}.`;
    throw apiError("too_large", message, { fields: [{ path, message }] });
  }
}
