export const jsonType = /[/+.-]json(-[\d.]+)?$/;
export const textType =
  /^text\/|[/+-](xml|csv|yaml|toml|sql|graphql|javascript|json|ndjson|jsonl|json-seq|urlencoded)\s*(;|$)/;
/** Types that are files, even where their bytes happen to be valid text. */
export const fileType = /^(image|audio|video|font|model)\/|\/(octet-stream|pdf|rtf|postscript|(x-)?protobuf)$/;
/** Types of replies that are a series of records, and may never end. */
export const streamType = /[/+-](event-stream|ndjson|jsonl|json-seq|raw-stream)$|stream\+json$/;

/** A message's type in lower case, without parameters. */
export function mediaTypeOf(headers: ReadonlyMap<string, string>): string {
  return (headers.get('content-type') ?? '').replace(/;.*/, '').trim().toLowerCase();
}
