export type JsonSchema = { [keyword: string]: unknown };

export type Role = 'input' | 'output';

/** A schema whose `$ref`s, written `#/$defs/<name>`, point at definitions that many tools share. */
export interface SharedSchema {
  root: JsonSchema;
  definitions: Record<string, JsonSchema>;
}

export interface ZodExport {
  /** Relative to the project's folder. */
  file: string;
  exportName: string;
  role: Role;
}

export interface SchemaModel {
  /** The full rule, enforced on each call. Self-contained: any `$ref` left in it is local. */
  json: JsonSchema;
  /** The same rule, as generated code stores it. */
  shared?: SharedSchema;
  /** What clients are shown, where hosts would refuse `json`. */
  listed?: JsonSchema;
  /** Fields that are not declared are dropped, even where JSON Schema would let them pass. */
  prune?: boolean;
  /** The Zod export that validates in place of `json`.  */
  zod?: ZodExport;
  /** What templates see, in place of `json`: the value that Zod gives, or the nearer part of a shared schema. */
  parsed?: JsonSchema;
}
