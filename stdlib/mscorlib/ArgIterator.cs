namespace System
{
    /// <summary>Walks the extra arguments of a <c>vararg</c> call: the JIT passes a count, then that many typed
    /// references.</summary>
    public unsafe struct ArgIterator
    {
        TypedReference* next;
        int remaining;

        public ArgIterator(RuntimeArgumentHandle arglist)
        {
            var list = (long*)arglist.value;
            remaining = (int)*list;
            next = (TypedReference*)(list + 1);
        }

        public int GetRemainingCount() => remaining;

        public RuntimeTypeHandle GetNextArgType() => TypedReference.TargetTypeToken(*Peek());

        public TypedReference GetNextArg()
        {
            TypedReference* current = Peek();
            next++;
            remaining--;
            return *current;
        }

        public void End() { }

        public override int GetHashCode() => (int)next;

        public override bool Equals(object o)
            { throw new NotSupportedException("Argument iterators cannot be compared."); }

        TypedReference* Peek()
        {
            if (remaining == 0) throw new InvalidOperationException("There are no more arguments.");
            return next;
        }
    }
}
