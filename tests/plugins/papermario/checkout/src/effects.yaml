- {}
- name: leaves
  args: f32, EffectInstance**
  void: True
