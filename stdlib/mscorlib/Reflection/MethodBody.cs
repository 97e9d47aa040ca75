using System.Collections.Generic;
using System.Security.Permissions;

namespace System.Reflection
{
    public class MethodBody
    {
        readonly byte[] code;

        protected MethodBody() { }

        MethodBody(byte[] code, int[] outline)
        {
            this.code = code;
            MaxStackSize = outline[0];
            InitLocals = outline[1] != 0;
            LocalSignatureMetadataToken = outline[2];
            var locals = new List<LocalVariableInfo>();
            var clauses = new List<ExceptionHandlingClause>();
            int at = 4;
            for (; locals.Count < outline[3]; at += 2)
                locals.Add(new LocalVariableInfo(RuntimeType.FromId(outline[at]), locals.Count, outline[at + 1] != 0));
            for (; at < outline.Length; at += 6) clauses.Add(new ExceptionHandlingClause(Array.Slice(outline, at, 6)));
            LocalVariables = locals.AsReadOnly();
            ExceptionHandlingClauses = clauses.AsReadOnly();
        }

        internal static MethodBody Of(int method)
        {
            new ReflectionPermission(ReflectionPermissionFlag.MemberAccess).Demand();
            int[] outline = Metadata.BodyOutline(method);
            return outline.Length == 0 ? null : new MethodBody(Metadata.BodyCode(method), outline);
        }

        public virtual int MaxStackSize { get; }
        public virtual bool InitLocals { get; }
        public virtual int LocalSignatureMetadataToken { get; }
        public virtual IList<LocalVariableInfo> LocalVariables { get; }
        public virtual IList<ExceptionHandlingClause> ExceptionHandlingClauses { get; }
        public virtual byte[] GetILAsByteArray() => code;
    }

    public class LocalVariableInfo
    {
        protected LocalVariableInfo() { }

        internal LocalVariableInfo(Type type, int index, bool pinned)
        {
            LocalType = type;
            LocalIndex = index;
            IsPinned = pinned;
        }

        public virtual Type LocalType { get; }
        public virtual int LocalIndex { get; }
        public virtual bool IsPinned { get; }

        public override string ToString() => LocalType + " (" + LocalIndex + ")" + (IsPinned ? " (pinned)" : "");
    }

    public class ExceptionHandlingClause
    {
        // The kind; the caught type or the filter's offset; then the offset and length of each block.
        readonly int[] numbers = new int[6];

        protected ExceptionHandlingClause() { }
        internal ExceptionHandlingClause(int[] numbers) { this.numbers = numbers; }

        public virtual ExceptionHandlingClauseOptions Flags => (ExceptionHandlingClauseOptions)numbers[0];
        public virtual Type CatchType => RuntimeType.FromId(Detail(ExceptionHandlingClauseOptions.Clause));
        public virtual int FilterOffset => Detail(ExceptionHandlingClauseOptions.Filter);
        public virtual int TryOffset => numbers[2];
        public virtual int TryLength => numbers[3];
        public virtual int HandlerOffset => numbers[4];
        public virtual int HandlerLength => numbers[5];

        int Detail(ExceptionHandlingClauseOptions kind) =>
            numbers[0] == (int)kind ? numbers[1] : throw Error.InvalidOperation("The clause is of another kind.");

        public override string ToString() =>
            $"Flags={Flags}, TryOffset={TryOffset}, TryLength={TryLength}, HandlerOffset={HandlerOffset}, "
            + $"HandlerLength={HandlerLength}"
            + (Flags == ExceptionHandlingClauseOptions.Clause ? $", CatchType={CatchType}"
                : Flags == ExceptionHandlingClauseOptions.Filter ? $", FilterOffset={FilterOffset}" : "");
    }
}
