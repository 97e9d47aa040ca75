using System.Collections.Generic;

namespace System.Runtime.CompilerServices
{
    [AttributeUsage(AttributeTargets.All)]
    public sealed class TupleElementNamesAttribute : Attribute
    {
        public TupleElementNamesAttribute(string[] transformNames) =>
            TransformNames = transformNames ?? throw Error.Null("transformNames");

        public IList<string> TransformNames { get; }
    }
}
