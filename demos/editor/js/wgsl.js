// WGSL for CodeMirror, coloured by the same pattern and the same classes as the book's listings.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { Tag } from '@lezer/highlight';
import patterns from '../../preprocessor/src/wgsl-tokens.json';

const TOKENS = patterns.map(([name, pattern]) => ({
    name,
    pattern: new RegExp(`^(?:${pattern})`),
    tag: Tag.define(),
}));

const language = StreamLanguage.define({
    startState: () => ({ brackets: 0, comments: 0 }),
    token(stream, state) {
        if (stream.match('/*')) {
            state.comments++;
            return 'wgsl_comment';
        }
        if (state.comments > 0) {
            state.comments -= Number(Boolean(stream.match('*/')) || (stream.next(), false));
            return 'wgsl_comment';
        }
        const token = TOKENS.find(({ pattern }) => stream.match(pattern));
        if (token?.name === 'title') {
            stream.backUp(1);
        } else if (!token && !stream.eatWhile(/\w/)) {
            const mark = stream.next() ?? '';
            state.brackets += Number('([{'.includes(mark)) - Number(')]}'.includes(mark));
        }
        return token ? `wgsl_${token.name}` : null;
    },
    indent: ({ brackets }, after, { unit }) =>
        Math.max(brackets - Number(/^[)\]}]/.test(after)), 0) * unit,
    languageData: { commentTokens: { line: '//' }, indentOnInput: /^\s*[)\]}]$/ },
    tokenTable: Object.fromEntries(TOKENS.map(({ name, tag }) => [`wgsl_${name}`, tag])),
});

const style = HighlightStyle.define(
    TOKENS.map(({ name, tag }) => ({ tag, class: `hljs-${name}` })),
);

export const wgsl = [language, syntaxHighlighting(style)];
