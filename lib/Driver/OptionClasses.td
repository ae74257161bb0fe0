//===-- OptionClasses.td - How an option is described ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Opt turns an option's spellings into the records that LLVM's OptTable needs.
/// A spelling has one of these forms:
///
///   -S                  a flag
///   -W*                 any word that starts so
///   -o <file>           the value is the rest of the word, or the next word
///   -arch=<name>        the value follows the sign, or is the next word
///   -library=<name,...> the same, and each name counts as one such option
///   -ftz=<boolean>      the same, and the value is true or false
///
/// A flag or an = form that is longer than a letter takes one dash or two.
///
//===----------------------------------------------------------------------===//

include "llvm/Option/OptParser.td"

// These match the enumerations of Options.h.
def IsRefused : OptionFlag;
def IsForwarded : OptionFlag;
def IsList : OptionFlag;
def IsBoolean : OptionFlag;
def CLCompile : OptionVisibility;
def CLLink : OptionVisibility;

/// What the driver does about an option. The text is Markdown.
class Treatment<string name, string text> {
  string Name = name;
  string Text = text;
  list<OptionFlag> Flags = [];
  /// Values with which the option is dropped. A last * stands for any text.
  list<string> HarmlessValues = [];
  /// The option, and its value, that this one is short for.
  list<Option> Meaning = [];
  list<string> MeaningArgs = [];
}

class Honoured<string effect, list<string> harmless = []>
    : Treatment<"honoured", effect> {
  let HarmlessValues = harmless;
}

/// Its spellings are different options of clang's, which gets them unchanged.
class Forwarded<string effect> : Honoured<effect> {
  let Flags = [IsForwarded];
}

/// It is accepted and dropped, since obeying it would change no result.
class Harmless<string why> : Treatment<"harmless", why>;

/// \p why ends the error message.
class Refused<string why> : Treatment<"refused", why> {
  let Flags = [IsRefused];
}

class SameAs<Option other, string value>
    : Honoured<"The same as `-" # other.Name # value # "`"> {
  let Meaning = [other];
  let MeaningArgs = [value];
}

/// A part of --help, and a table of the manual.
class Section<string title> : OptionGroup<title>;

class ParsedSpelling<string text> {
  defvar Dashes = !if(!eq(!substr(text, 0, 2), "--"), 2, 1);
  defvar Word = !substr(text, Dashes);
  defvar Star = !find(Word, "*");
  defvar Space = !find(Word, " <");
  defvar Sign = !find(Word, "=<");

  bit HasSign = !ge(Sign, 0);
  string Name = !substr(Word, 0, !cond(!ge(Star, 0) : Star,
                                       !ge(Space, 0) : Space,
                                       HasSign : Sign,
                                       true : !size(Word)));
  OptionKind Kind = !cond(!or(!ge(Star, 0), HasSign) : KIND_JOINED,
                          !ge(Space, 0) : KIND_JOINED_OR_SEPARATE,
                          true : KIND_FLAG);
  list<string> Prefixes =
      !if(!or(!ge(Star, 0), !ge(Space, 0), !eq(!size(Name), 1)),
          [!substr(text, 0, Dashes)], ["-", "--"]);
  list<OptionFlag> Flags =
      !cond(!ge(!find(Word, ",...>"), 0) : [IsList],
            !ge(!find(Word, "<boolean>"), 0) : [IsBoolean],
            true : []<OptionFlag>);
}

class Spelled<ParsedSpelling s>
    : Option<s.Prefixes, s.Name # !if(s.HasSign, "=", ""), s.Kind>,
      Flags<s.Flags>;

/// What mygpu-tblgen reads.
class Documented<list<string> spellings, Treatment treatment> {
  list<string> Spellings = spellings;
  Treatment Treatment = treatment;
}

/// \p users says who takes the option. Of one that mygpu-cc takes too, the
/// OpenCL runtime takes only the first spelling.
multiclass Opt<list<string> spellings, Treatment treatment,
               list<OptionVisibility> users = [DefaultVis]> {
  defvar First = ParsedSpelling<!head(spellings)>;
  def "" : Spelled<First>, Documented<spellings, treatment>,
           Visibility<users>, HelpText<treatment.Text>,
           Values<!interleave(treatment.HarmlessValues, ",")>,
           AliasArgs<treatment.MeaningArgs> {
    let Flags = First.Flags # treatment.Flags;
    let Alias = !if(!empty(treatment.Meaning), ?, !head(treatment.Meaning));
  }

  defvar Target = !head(treatment.Meaning # [!cast<Option>(NAME)]);
  foreach i = !range(spellings) in {
    defvar This = ParsedSpelling<spellings[i]>;
    defvar Users = !if(!and(!gt(i, 0), !eq(!head(users), DefaultVis)),
                       [DefaultVis], users);
    if !gt(i, 0) then
      def _alias # i : Spelled<This>, Alias<Target>, Visibility<Users>,
                       AliasArgs<treatment.MeaningArgs>;
    if This.HasSign then
      def _separate # i : Separate<This.Prefixes, This.Name>, Alias<Target>,
                          Visibility<Users>, Flags<This.Flags>;
  }
}
