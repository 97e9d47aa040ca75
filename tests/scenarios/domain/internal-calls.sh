# Each internal call whose table entry does not open it to partial trust is denied, even to code that gets hold of it.
# Those that are public cannot be hidden from a sandbox, so they have to be marked harmless.

awk '/^    "[A-Za-z.]+" \{/ { split($0, part, "\""); class = part[2] }
  /^        (leaf|blocking|managed) "/ { split($0, part, "\""); print class, part[2], ($3 == "=>" ? "denied" : $3) }' \
  $(find "${0%/tests/*}/runtime/vm/src/icalls" -name '*.rs') >table.txt
cat >app.cs <<'EOF'
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Security;
using System.Security.Permissions;
class App {
    const BindingFlags All = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance | BindingFlags.DeclaredOnly;
    static bool IsDenied(MethodInfo method) {
        new ReflectionPermission(PermissionState.Unrestricted).PermitOnly();
        try { method.Invoke(null, new object[method.GetParameters().Length]); return false; }
        catch (TargetInvocationException wrapper) { return wrapper.InnerException is SecurityException; }
    }
    static void Main() {
        int denied = 0;
        foreach (string[] entry in File.ReadAllLines("table.txt").Select(line => line.Split(' '))) {
            Type type = Type.GetType(entry[0]) ?? Type.GetType(entry[0] + ", System") ?? Type.GetType(entry[0] + ", System.Core", true);
            foreach (MethodInfo method in type.GetMember(entry[1], MemberTypes.Method, All)) {
                if ((method.MethodImplementationFlags & MethodImplAttributes.InternalCall) == 0) continue;
                if (type.IsVisible && method.IsPublic && entry[2] != "harmless") Console.WriteLine("public: " + method);
                if (entry[2] != "denied") continue;
                if (IsDenied(method)) denied++; else Console.WriteLine("allowed: " + method);
            }
        }
        Console.WriteLine(denied >= 5);
    }
}
EOF
expect_output ferrule run app.cs <<<True
