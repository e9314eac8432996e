// One statement of a route both checks its input and describes it in OpenAPI.
import { OpenAPIHono, type RouteConfig, z } from '@hono/zod-openapi';
import type { Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { Failure } from '../../core/api/site.ts';
import { type ErrorData, errorToData, Refusal } from '../../core/errors.ts';
import * as schemas from './schemas.ts';

const USUAL_BYTES = 64 * 1024;

export function fail<Code extends string>(
  status: ContentfulStatusCode,
  ...refusal: ConstructorParameters<typeof Refusal<Code>>
): never {
  const cause = new Refusal(...refusal);
  throw new HTTPException(status, { message: cause.message, cause });
}

/** The body of every reply that is not a success. */
export function failure({ code, values, message }: ErrorData): Failure {
  return { error: message, code, values };
}

export interface Spec<Params, Query, Body, Reply> {
  summary: string;
  params?: z.ZodType<Params> & z.ZodObject;
  query?: z.ZodType<Query> & z.ZodObject;
  body?: z.ZodType<Body>;
  maxBytes?: number;
  /** A schema, or the media types of a reply that is not JSON. */
  reply: z.ZodType<Reply> | string | string[];
  /** The schema of a 202, for work that goes on after the reply. */
  accepted?: z.ZodType;
  security?: 'player' | 'admin';
  /** Runs before the body is read. */
  guard?: (c: Context) => Promise<unknown>;
}

type Route = `${'GET' | 'POST' | 'PUT' | 'DELETE'} /${string}`;

function parse<T>(schema: z.ZodType<T> | undefined, value: unknown): T {
  if (!schema) return undefined as T;
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const field = issue.path.join('.').slice(0, 200);
  if (issue.code !== 'custom') return fail(400, 'wrong-value', { field }, `${field || 'The body'}: ${issue.message}`);
  const { code = 'wrong-value', values = { field } }: Partial<ErrorData> = issue.params ?? {};
  return fail(400, code, values, issue.message);
}

async function readJson(c: Context, maxSize: number): Promise<unknown> {
  const size = maxSize >= 2 ** 20 ? `${maxSize / 2 ** 20} MB` : `${maxSize / 1024} KB`;
  const onError = () =>
    fail(413, 'over-limit', { what: 'body-bytes', limit: maxSize }, `The request is too large: the limit is ${size}.`);
  try {
    // Hono's own check turns the body into a web stream, which costs more than all the rest of a small request.
    const isShort = Number(c.req.header('Content-Length')) <= maxSize && !c.req.header('Transfer-Encoding');
    if (!isShort) await bodyLimit({ maxSize, onError })(c, async () => {});
    return JSON.parse((await c.req.text()) || '{}');
  } catch (error) {
    if (error instanceof HTTPException) throw error;
    return fail(400, 'wrong-format', { what: 'body' }, 'The body is not JSON.');
  }
}

/** A group of routes. A handler returns its reply as data, and throws to refuse. */
export class Routes {
  readonly app = new OpenAPIHono();

  constructor(private readonly tag: string) {}

  on<Params, Query, Body, Reply>(
    route: Route,
    {
      summary,
      params,
      query,
      body,
      maxBytes = USUAL_BYTES,
      reply,
      accepted,
      security,
      guard,
    }: Spec<Params, Query, Body, Reply>,
    handle: (input: { c: Context; params: Params; query: Query; body: Body }) => Promise<NoInfer<Reply> | Response>,
  ): this {
    const [method, path] = route.split(' ');
    const json = (schema: z.ZodType) => ({ 'application/json': { schema } });
    this.app.openAPIRegistry.registerPath({
      method: method.toLowerCase() as RouteConfig['method'],
      path: path.replace(/:(\w+)/g, '{$1}'),
      summary,
      tags: [this.tag],
      security: security ? [{ [security]: [] }] : [],
      request: { params, query, body: body && { required: true, content: json(body) } },
      responses: {
        200: {
          description: 'Done',
          content:
            reply instanceof z.ZodType ? json(reply) : Object.fromEntries([reply].flat().map((type) => [type, {}])),
        },
        ...(accepted && { 202: { description: 'Under way', content: json(accepted) } }),
        default: { description: 'Refused', content: json(schemas.failure) },
      },
    });
    this.app.on(method, path, async (c) => {
      await guard?.(c);
      const result = await handle({
        c,
        params: parse(params, c.req.param()),
        query: parse(query, c.req.query()),
        body: parse(body, body && (await readJson(c, maxBytes))),
      });
      return result instanceof Response ? result : c.json(result as object);
    });
    return this;
  }
}

/** A field that one of core's own checks reads, so that its refusal has the same words everywhere. */
export function checkedBy<T>(shape: z.ZodType, check: (value: unknown) => T): z.ZodType<T> {
  return shape.transform((value, context) => {
    try {
      return check(value);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      context.addIssue({ code: 'custom', message: error.message, params: errorToData(error) });
      return z.NEVER;
    }
  });
}
