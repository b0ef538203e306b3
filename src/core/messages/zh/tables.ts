import type { tables as english } from "../en/tables.ts";
import { quoted, quotedList } from "../format.ts";
import { placeOf } from "./files.ts";

const ROLES: Readonly<Record<string, string>> = { text: "正文", title: "标题", id: "编号", date: "日期" };

export const tables: typeof english = {
  "tables.columns": ({ name, ...roles }) =>
    `${name} 中，${Object.entries(roles)
      .flatMap(([role, column]) => (column ? `${ROLES[role]}取自 ${quoted(column)} 列` : []))
      .join("，")}。`,
  "tables.noTextField": ({ name, columns, isHeaded }, option) =>
    `${name} 中找不到正文列。请用 ${option("textField")} 从这些列中选择：${quotedList(columns)}。` +
    (isHeaded ? `如果这些不是列名，请使用 ${option("noHeader")}。` : ""),
  "tables.noSuchField": ({ name, role, field, columns }, option) =>
    `${name} 没有 ${quoted(field)} 这一列。${option(`${role}Field`)} 可以是：${quotedList(columns)}。`,
  "tables.sideTable": ({ name }, option) =>
    `${name} 看起来是旁边那些文本的说明表。如需一并读取，请用 ${option("textField")} 指定它的正文列。`,
  "tables.recordWithoutText": ({ name, number }) =>
    `${name} 的第 ${number} 条记录没有正文字段，这类记录按空白处理。`,
  "tables.nested": ({ name, number, role, column }, option) =>
    `${name} 的第 ${number} 条记录中，${quoted(column)} 是嵌套数据而不是文本。请把它展平，或用 ${option(`${role}Field`)} 另选一个字段。`,

  "tables.caption": ({ name, line }) => `已把 ${name} 的第 ${line} 行当作表头，并跳过上方的内容。`,
  "tables.furtherHeadings": ({ name, line }) => `${name} 的表头有多行，已跳过第 ${line} 行及以上的部分。`,
  "tables.repeatedHeader": ({ name, line }) => `已跳过 ${name} 中重复的表头，第一处在第 ${line} 行。`,
  "tables.headingOrDocument": ({ name, heading }, option) =>
    `${name} 的第一行 ${quoted(heading)} 可能是文档，也可能是列名。是文档请使用 ${option("noHeader")}，否则请把它指定为 ${option("textField")}。`,
  "tables.noHeader": ({ name }, option) =>
    `${name} 的第一行与其他行相似，已当作文档。如果它是表头，请把正文的列名指定为 ${option("textField")}。`,
  "tables.noRows": ({ name }) => `${name} 只有表头，没有数据。`,
  "tables.tooManyCells": (row, option) =>
    `${placeOf(row)}有 ${row.cells} 个单元格，表头却只有 ${row.headings} 个。请给含分隔符的文本加上引号，或用 ${option("delimiter")} 指定分隔符。`,
  "tables.openQuote": (place) =>
    `${placeOf(place)}的引号没有正确闭合。请补上结尾的引号，单元格内的引号要写两遍。`,
  "tables.strayQuotes": ({ name, line }) => `${name} 中不成对的引号已作为文本保留，第一处在第 ${line} 行。`,

  "tables.sheet": ({ name, sheet, others }, option) =>
    `已读取 ${name} 的工作表 ${quoted(sheet)}，未读取 ${quotedList(others)}。可用 ${option("sheet")} 另选。`,
  "tables.noSuchSheet": ({ name, sheet, sheets }, option) =>
    `${name} 没有工作表 ${quoted(sheet)}。${option("sheet")} 可以是：${quotedList(sheets)}。`,

  "tables.notJson": (fault) => `${placeOf(fault)}不是合法的 JSON。请修正，或重新获取文件。`,
  "tables.severalLists": ({ name, columns }) =>
    `${name} 中有多个列表：${quotedList(columns)}。请把文档所在的列表单独保存。`,
  "tables.arrayRecord": ({ name, line, item }) =>
    `${name} 的第 ${line ? `${line} 行` : `${item} 项`}是数组。每条记录必须是对象（如 {"text": "…"}）或字符串。`,
};
