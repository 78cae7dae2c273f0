- Nothing:
    category: NONE
- TINCup2:
    category: KEY
- AcornPie: # a comment
    category: CONSUMABLE
    nameMsg: MSG_ItemName_AcornPie
    sellValue: 7
    typeFlags: [ ITEM_IS_FOOD, ITEM_IS_RARE ]
