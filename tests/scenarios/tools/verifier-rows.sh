# peverify holds the rows of a type to the rules of Partition II, and code to those of Partition III that need no flow.

# refuses PATTERN DECLARATIONS
refuses() {
  echo ".assembly Rows {} $2" >Rows.il
  ferrule ilasm /dll Rows.il
  expect_failure_mentioning "$1" ferrule peverify Rows.dll
}

refuses 'abstract and not sealed' '.class interface sealed I {}'
refuses 'power of two' '.class value sequential S { .pack 3 }'
refuses "field 'F' must be static" '.class interface I { .field int32 F }'
refuses 'both literal and initonly' '.class C { .field public static literal initonly int32 F = int32(1) }'
refuses 'cannot be virtual' '.class C { .method static virtual void M() { ret } }'
refuses 'must be virtual' '.class abstract C { .method abstract void M() {} }'
refuses 'form of a constructor' '.class C { .method static void .cctor(int32 n) { ret } }'
refuses 'exactly if it is a constructor' '.class C { .method static rtspecialname void M() { ret } }'
refuses 'defined twice' '.class C { .method public static void M() { ret } .method public static void M$PST06000002() { ret } }'
refuses 'an enum has' '.class enum E { .field public specialname rtspecialname int32 value__ .method static void M() { ret } }'
refuses 'requires itself' '.class interface I implements I {}'

refuses 'structure.*arglist' '.method void M() { arglist pop ret }'
refuses 'structure.*takes 1, 2 or 4' '.method void M(int32& p) { ldarg.0 unaligned. 3 ldind.i4 pop ret }'
refuses 'structure.*cannot prefix' '.method void M() { no. 1 nop ret }'
refuses 'structure.*endfilter leaves' '.method void M() { .try { leave end } filter { ldc.i4.1 endfilter } { pop leave end } end: ret }'
refuses 'constraint.*no type arguments' '.method void G<T>() { ret } .method void M() { call void G<[1]>() ret }'
refuses 'overlap.*not accessible' '.class public value explicit U { .field [0] public int32 open .field [0] private int32 secret }
  .method void M(valuetype U u) { ldarg.0 ldfld int32 U::open pop ret }'
