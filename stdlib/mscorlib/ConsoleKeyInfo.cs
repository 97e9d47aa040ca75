namespace System
{
    [Flags]
    public enum ConsoleModifiers { Alt = 1, Shift = 2, Control = 4 }

    public enum ConsoleKey
    {
        Backspace = 8, Tab, Enter = 13, Escape = 27, Spacebar = 32, PageUp, PageDown, End, Home,
        LeftArrow, UpArrow, RightArrow, DownArrow, Insert = 45, Delete, D0 = 48, D1, D2, D3, D4, D5, D6, D7, D8, D9,
        A = 65, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
        F1 = 112, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    }

    [Serializable]
    public struct ConsoleKeyInfo
    {
        public ConsoleKeyInfo(char keyChar, ConsoleKey key, bool shift, bool alt, bool control)
        {
            KeyChar = keyChar;
            Key = key;
            Modifiers = (shift ? ConsoleModifiers.Shift : 0) | (alt ? ConsoleModifiers.Alt : 0)
                | (control ? ConsoleModifiers.Control : 0);
        }

        public char KeyChar { get; }
        public ConsoleKey Key { get; }
        public ConsoleModifiers Modifiers { get; }

        /// Reads what an xterm sends for one key.
        internal static ConsoleKeyInfo Decode(string sent)
        {
            if (sent.Length > 2 && sent[0] == '\u001b')
                return new ConsoleKeyInfo('\0', Special(sent.Substring(2)), false, false, false);
            char c = sent.First == '\n' ? '\r' : sent.First == '\u007f' ? '\b' : sent.First;
            bool named = "\b\t\r\u001b ".IndexOf(c) >= 0, control = !named && c > 0 && c < 27;
            int key = named ? c : control ? c + 'A' - 1 : char.DigitValue(c) < 36 ? char.ToUpperInvariant(c) : 0;
            return new ConsoleKeyInfo(c, (ConsoleKey)key, char.IsUpper(c), false, control);
        }

        private static ConsoleKey Special(string code)
        {
            int moving = Array.IndexOf("5~ 6~ F H D A C B".Split(' '), code);
            int function = Array.IndexOf("P Q R S 15~ 17~ 18~ 19~ 20~ 21~ 23~ 24~".Split(' '), code);
            if (code == "2~" || code == "3~") return code == "2~" ? ConsoleKey.Insert : ConsoleKey.Delete;
            return moving >= 0 ? ConsoleKey.PageUp + moving : function >= 0 ? ConsoleKey.F1 + function : 0;
        }
    }
}
