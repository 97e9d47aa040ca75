using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Security.Permissions;

namespace System.Security
{
    /// <summary>One step of the walk that a demand makes: a frame's modifiers, or the grant of some caller.</summary>
    internal sealed class SecurityFrame
    {
        public readonly SecurityFrame Caller;

        /// <summary>The method whose frame this is, while that runs. With 0, the step never changes.</summary>
        public readonly int Method;
        public PermissionSet Asserted, Denied, Permitted;

        public SecurityFrame(SecurityFrame caller, int method)
        {
            Caller = caller;
            Method = method;
        }

        /// <summary>A copy that never changes, on top of other steps.</summary>
        public SecurityFrame Above(SecurityFrame caller) =>
            Asserted == null && Denied == null && Permitted == null ? caller
            : new SecurityFrame(caller, 0) { Asserted = Asserted, Denied = Denied, Permitted = Permitted };

        /// <summary>Adds a grant to a walk, unless the walk is sure to reach it anyway.</summary>
        public static SecurityFrame Limited(SecurityFrame caller, PermissionSet grant)
        {
            if (grant == null) return caller;
            for (SecurityFrame step = caller; step != null; step = step.Caller)
            {
                if (step.Method == 0 && step.Permitted == grant) return caller;
                if (step.Asserted != null) break;
            }
            return new SecurityFrame(caller, 0) { Permitted = grant };
        }
    }

    /// <summary>
    /// The walk that decides a demand. The thread keeps a list of the frames that have modifiers. Where all of a
    /// domain's code has one grant, that list and that grant are all that matter; elsewhere the stack is read too.
    /// </summary>
    internal static class StackWalk
    {
        [ThreadStatic] public static SecurityFrame Frames;

        /// <summary>The assemblies of this domain's frames, innermost first, with a 0 for each in the list.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)] static extern int[] Callers();

        /// <summary>The first of those assemblies, or 0.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int NearestCaller();

        /// <summary>A null permission stands for full trust.</summary>
        public static void Check(IPermission wanted)
        {
            if (!Allows(wanted)) throw SecurityException.For(wanted);
        }

        public static bool Allows(IPermission wanted)
        {
            if (!Grants.Differ && Grants.OfDomain?.Covers(wanted) == false) return false;
            for (SecurityFrame step = Grants.Differ ? Capture() : Frames; step != null; step = step.Caller)
            {
                if (step.Denied?.Touches(wanted) == true || step.Permitted?.Covers(wanted) == false) return false;
                if (step.Asserted?.Covers(wanted) == true) break;
            }
            return true;
        }

        /// <summary>The walk as it is now, for work that goes on elsewhere in this domain.</summary>
        public static SecurityFrame Capture() => Grants.Differ ? CaptureWithGrants() : Snapshot(Frames);

        static SecurityFrame Snapshot(SecurityFrame top)
        {
            if (top == null || top.Method == 0) return top;
            var running = new List<SecurityFrame>();
            for (; top != null && top.Method != 0; top = top.Caller) running.Add(top);
            for (int i = running.Count - 1; i >= 0; i--) top = running[i].Above(top);
            return top;
        }

        static SecurityFrame CaptureWithGrants()
        {
            var steps = new List<object>();
            SecurityFrame rest = Frames;
            foreach (int assembly in Callers())
            {
                if (assembly != 0) steps.Add(Grants.Of(assembly));
                else if (rest == null || rest.Method == 0) break;
                else
                {
                    steps.Add(rest);
                    rest = rest.Caller;
                }
            }
            SecurityFrame walk = Snapshot(rest) ?? SecurityFrame.Limited(null, Grants.OfDomain);
            steps.Reverse();
            foreach (object step in steps)
                walk = step is SecurityFrame frame
                    ? frame.Above(walk) : SecurityFrame.Limited(walk, (PermissionSet)step);
            return walk;
        }

        /// <summary>The walk that a call into another domain continues.</summary>
        public static SecurityFrame Outgoing =>
            Grants.Differ ? CaptureWithGrants() : SecurityFrame.Limited(Snapshot(Frames), Grants.OfDomain);

        /// <summary>An action whose demands go on into the present frames, wherever it runs.</summary>
        public static Action Bind(Action action) => Demands.IsActive ? BindTo(Capture(), action) : action;

        static Action BindTo(SecurityFrame caller, Action action) => caller == null ? action : () =>
        {
            SecurityFrame outer = Frames;
            Frames = caller;
            try { action(); }
            finally { Frames = outer; }
        };

        /// <summary>
        /// Sets or, given null, clears a modifier of the frame that called the caller. Action 0 is all three.
        /// </summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        public static void Modify(SecurityAction action, PermissionSet set)
        {
            if (Frames == null || Frames.Method != Metadata.TypicalMethod(Metadata.Caller(2)))
                throw new InvalidOperationException(
                    "A stack walk modifier must be called directly by the method that it is for.");
            Apply(Frames, action, set);
        }

        static void Apply(SecurityFrame frame, SecurityAction action, PermissionSet set)
        {
            if (action == SecurityAction.Assert && set != null && Grants.AnyIsPartial)
            {
                var assertion = new SecurityPermission(SecurityPermissionFlag.Assertion);
                if (Grants.Of(RuntimeAssembly.OfMethod(frame.Method).Id)?.Covers(assertion) == false)
                    throw SecurityException.For(assertion);
            }
            if (action == SecurityAction.Assert || action == 0) frame.Asserted = set;
            if (action == SecurityAction.Deny || action == 0) frame.Denied = set;
            if (action == SecurityAction.PermitOnly || action == 0) frame.Permitted = set;
        }

        // The runtime wraps these two around each method that declares or applies a modifier.
        static void Enter(int method)
        {
            var frame = new SecurityFrame(Frames, method);
            foreach (KeyValuePair<SecurityAction, PermissionSet> declaration in Grants.DeclaredBy(method))
            {
                if (declaration.Key == SecurityAction.Demand || declaration.Key == SecurityAction.LinkDemand)
                    declaration.Value.Demand();
                else Apply(frame, declaration.Key, declaration.Value);
            }
            Frames = frame;
        }

        static void Leave() => Frames = Frames.Caller;
    }
}
