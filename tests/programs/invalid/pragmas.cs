// The last pragma before a place decides, whether it names the warning or not.
class Pragmas
{
    static void Main()
    {
#pragma warning disable
        int hidden;
#pragma warning restore 168
        int shown; // warning CS0168
        int assigned = 1;
#pragma warning disable CS0168, 219
        int hiddenAgain;
#pragma warning restore
        int shownAgain = 1; // warning CS0219
    }
}
