#pragma once
enum MacroPresets { macro_roller, macro_bold_hopper };
