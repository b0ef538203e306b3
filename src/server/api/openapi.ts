import { z } from "zod";
import { errorResponse } from "./responses.ts";
import type { Route } from "./route.ts";

const FILES = {
  type: "object",
  properties: { files: { type: "array", items: { type: "string", format: "binary" } } },
  required: ["files"],
};

function jsonSchemaOf(schema: z.ZodType, io: "input" | "output") {
  const { $schema: _, ...described } = z.toJSONSchema(schema, {
    io,
    override({ jsonSchema }) {
      // zod's frozen lists are not OpenAPI's read-only ones, and the bounds of a safe integer are only noise.
      delete jsonSchema.readOnly;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      // A later release may add to an answer.
      if (io === "output" && jsonSchema.additionalProperties === false)
        delete jsonSchema.additionalProperties;
    },
  });
  return described;
}

const json = (schema: z.ZodType, io: "input" | "output") => ({
  "application/json": { schema: jsonSchemaOf(schema, io) },
});

function operationOf({ name, path, summary, query, takes, gives, status = 200 }: Route) {
  const parameters = [
    ...(path.includes(":id") ? [{ name: "id", in: "path", required: true, schema: { type: "string" } }] : []),
    ...Object.entries(query?.shape ?? {}).map(([key, field]) => ({
      name: key,
      in: "query",
      schema: jsonSchemaOf(field, "input"),
    })),
  ];
  const request =
    takes === "files" ? { "multipart/form-data": { schema: FILES } } : takes && json(takes, "input");
  const content =
    typeof gives === "string"
      ? { [gives]: { schema: { type: "string", format: "binary" } } }
      : gives && json(gives, "output");
  return {
    operationId: name,
    summary,
    parameters,
    requestBody: request && { required: true, content: request },
    responses: {
      [status]: { description: "Success", content },
      "4XX": { $ref: "#/components/responses/Refusal" },
    },
  };
}

export function openApiOf(routes: readonly Route[], version: string) {
  const paths: Record<string, Record<string, unknown>> = {};
  for (const route of routes) {
    const path = route.path.replace(":id", "{id}");
    paths[path] = { ...paths[path], [route.method]: operationOf(route) };
  }
  return {
    openapi: "3.1.0",
    info: {
      title: "wenmai",
      version,
      description: "Topics, keywords, summaries, vectors and events of Chinese and English text",
    },
    servers: [{ url: "/" }],
    security: [{}, { token: [] }],
    paths,
    components: {
      securitySchemes: {
        token: { type: "http", scheme: "bearer", description: "Uploads and jobs always need it" },
      },
      responses: {
        Refusal: { description: "Why the request was refused", content: json(errorResponse, "output") },
      },
    },
  };
}
